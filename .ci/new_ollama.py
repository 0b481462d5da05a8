"""A test double of Ollama 0.33 in front of a real llama-server: new_ollama.py LLAMA_URL

As that version does for a model on its GGUF's own template, it streams each request from
llama-server and passes the errors on. It prints the address that it listens on.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]
LLAMA = sys.argv[1]


def as_openai(message: Json) -> Json:
    calls = [
        {
            "id": call["id"],
            "type": "function",
            "function": {**call["function"], "arguments": json.dumps(call["function"]["arguments"])},
        }
        for call in message.get("tool_calls", [])
    ]
    return {**message, "tool_calls": calls} if calls else message


def chat(request: Json) -> tuple[int, Json]:
    if not request["messages"]:
        return 200, {"done": True}
    options = request["options"]
    body = {
        **options,
        "model": request["model"],
        "messages": [as_openai(message) for message in request["messages"]],
        "tools": request["tools"],
        "logprobs": request["logprobs"],
        "max_tokens": options["num_predict"],
        "parallel_tool_calls": True,
        "stream": True,
    }
    post = Request(f"{LLAMA}/chat/completions", json.dumps(body).encode())
    try:
        with urlopen(post) as stream:
            chunks = [json.loads(line[6:]) for line in stream if line.startswith(b"data: {")]
    except HTTPError as error:
        return error.code, {"error": error.read().decode()}
    if "error" in chunks[-1]:
        return 500, {"error": chunks[-1]["error"]["message"]}

    content = ""
    written: dict[int, dict[str, str]] = {}
    for chunk in chunks:
        delta = chunk["choices"][0]["delta"]
        content += delta.get("content") or ""
        for call in delta.get("tool_calls", []):
            so_far = written.setdefault(call["index"], {"name": "", "arguments": ""})
            for key, piece in call["function"].items():
                so_far[key] += piece
    try:
        calls = [{**call, "arguments": json.loads(call["arguments"])} for call in written.values()]
    except ValueError:
        return 500, {"error": "llama-server returned invalid tool call arguments"}
    timings, finish = chunks[-1]["timings"], chunks[-1]["choices"][0]["finish_reason"]
    return 200, {
        "message": {"content": content, "tool_calls": [{"function": call} for call in calls]},
        "done": True,
        "done_reason": "length" if finish == "length" else "stop",
        "prompt_eval_count": timings["prompt_n"] + timings["cache_n"],
        "eval_count": timings["predicted_n"],
        "eval_duration": round(timings["predicted_ms"] * 1e6),
    }


def answer(path: str, request: Json) -> tuple[int, Json]:
    if path == "/api/chat":
        return chat(request)
    if path == "/api/tags":
        with urlopen(f"{LLAMA}/models") as listed:
            names = [model["id"] for model in json.load(listed)["data"]]
        return 200, {"models": [{"name": name, "digest": "0" * 64} for name in names]}
    facts: dict[str, Json] = {
        "/api/version": {"version": "0.33.0"},
        "/api/show": {"capabilities": ["completion", "tools"]},
    }
    return (200, facts[path]) if path in facts else (404, {"error": "not found"})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        status, body = answer(self.path, json.loads(sent or b"{}"))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
