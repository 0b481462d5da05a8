"""A shop's MCP server on stdio, for measuring the gate. Its tools are those of tools.json."""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def answer(method: str, params: Json) -> Json | None:
    if method == "initialize":
        return {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "shop", "version": "1"},
        }
    if method == "tools/list":
        tools = json.loads(Path(__file__).with_name("tools.json").read_text())
        return {"tools": [{"name": name, **tool} for name, tool in tools.items()]}
    if method == "tools/call":
        # Every case ends with the model's first reply, so no model reads this.
        return {"content": [{"type": "text", "text": json.dumps(params.get("arguments"))}]}
    return None


for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        result = answer(request["method"], request.get("params") or {})
        unknown = {"error": {"code": -32601, "message": "no such method"}}
        reply = unknown if result is None else {"result": result}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
