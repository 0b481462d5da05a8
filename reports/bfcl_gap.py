"""Asks BFCL's questions with one thing changed at a time: bfcl_gap.py PORT QUESTIONS MODEL F16_MODEL

It is an OpenAI-compatible server in front of Ollama, so that `callgauge run` grades the replies.
Each of its models is one of CHANGES: it takes Ollama's own prompt, and spells the tool anew.
"""

import json
import os
import re
import sys
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.request import urlopen

Json = dict[str, Any]
PORT, QUESTIONS, MODEL, F16_MODEL = sys.argv[1:]
CHANGES = ["none", "keywords", "f16", "rendering"]
OPTIONS = {"temperature": 0, "repeat_penalty": 1.0, "num_ctx": 8192, "num_predict": 512}
OPTIONS |= {"num_thread": int(os.environ.get("THREADS", 0))}
with open(QUESTIONS, encoding="utf-8") as lines:
    FUNCTIONS = {
        (line["question"][0][-1]["content"].strip(), line["function"][0]["name"]): line["function"][0]
        for line in map(json.loads, lines)
    }


def ollama(route: str, **body: Any) -> Any:
    sent = json.dumps(body | {"stream": False, "options": OPTIONS}).encode()
    with urlopen(f"http://127.0.0.1:11434/api/{route}", sent) as reply:
        return json.load(reply)


def with_dropped(kept: Any, whole: Any) -> Any:
    """What Ollama kept, in its order, and then what it dropped."""
    if not (isinstance(kept, dict) and isinstance(whole, dict)):
        return kept
    merged = {key: with_dropped(value, whole.get(key)) for key, value in kept.items()}
    return merged | {key: value for key, value in whole.items() if key not in kept}


def prompt(change: str, messages: list[Json], tool: Json) -> str:
    asked = ollama("chat", model=MODEL, messages=messages, tools=[tool], _debug_render_only=True)
    whole: str = asked["_debug_info"]["rendered_template"]
    spelled = whole.split("<tools>\n")[1].split("\n</tools>")[0]
    if change == "keywords" and (more := with_dropped(json.loads(spelled), tool)) != json.loads(spelled):
        return whole.replace(spelled, json.dumps(more, separators=(",", ":"), ensure_ascii=False))
    if change == "rendering":
        own = FUNCTIONS[messages[-1]["content"].strip(), tool["function"]["name"]]
        return whole.replace(spelled, json.dumps(own | {"description": tool["function"]["description"]}))
    return whole


@cache
def generate(model: str, text: str) -> str:
    return str(ollama("generate", model=model, prompt=text, raw=True)["response"])


def calls(text: str) -> list[Json]:
    found = []
    for written in re.findall(r"(?s)<tool_call>(.*?)</tool_call>", text):
        try:
            call = json.loads(written)
            function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
        except (ValueError, KeyError, TypeError):
            continue
        found.append({"type": "function", "function": function})
    return found


class Relay(BaseHTTPRequestHandler):
    def answer(self, status: int, body: Json) -> None:
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self) -> None:
        self.answer(200 if self.path == "/v1/models" else 404, {"data": [{"id": c} for c in CHANGES]})

    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        change, text = asked["model"], "Hello"
        if asked.get("tools"):
            model = F16_MODEL if change == "f16" else MODEL
            text = generate(model, prompt(change, asked["messages"], asked["tools"][0]))
        made = calls(text)
        message = {"role": "assistant", "content": "" if made else text, "tool_calls": made}
        self.answer(200, {"choices": [{"message": message, "finish_reason": "stop"}]})


HTTPServer(("127.0.0.1", int(PORT)), Relay).serve_forever()
