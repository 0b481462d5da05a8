"""Times a task that writes against a bare script that does the same: task.py CALLGAUGE SERVER

SERVER is mcp-server-git. docs/speed.md has the method. The exit code is 1 if a target is missed.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

Json = dict[str, Any]
CALLGAUGE, SERVER = str(Path(sys.argv[1]).resolve()), sys.argv[2]
TRIALS, MOST = 12, 1.3
CALLS: list[tuple[str, Json]] = [("git_add", {"files": ["new"]}), ("git_commit", {"message": "Add"})]
SETUP = """
git init -q && git config user.name Shop && git config user.email shop@example.com
for n in $(seq 200); do echo $n >file-$n; done
git add . && git commit -qm Start && echo text >new
"""
# When each trial's first request came.
starts: list[float] = []


class Instant(BaseHTTPRequestHandler):
    """An Ollama whose model does at once what the prompt names."""

    def do_GET(self) -> None:
        self.answer({"models": [{"name": "instant"}], "version": "mock"})

    def do_POST(self) -> None:
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"]))).get("messages", [])
        message: Json = {"role": "assistant", "content": "Done."}
        if len(messages) == 1:
            starts.append(time.perf_counter())
            made = CALLS if messages[0]["content"] == "write" else [("git_status", {})]
            calls = [{"name": tool, "arguments": args | {"repo_path": "/project"}} for tool, args in made]
            message = {"role": "assistant", "tool_calls": [{"function": call} for call in calls]}
        self.answer({"message": message, "done": True, "capabilities": ["tools"]})

    def answer(self, body: Json) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_: Any) -> None:
        pass


def trial(folder: Path, port: int, prompt: str) -> tuple[float, int, int]:
    """The median time from one trial to the next, and the run's set-ups and server starts."""
    calls = CALLS if prompt == "write" else [("git_status", {})]
    solution = [{"tool": tool, "args": args | {"repo_path": "/project"}} for tool, args in calls]
    log, start = folder / f"{prompt}.log", 'echo start >>"$0"; exec "$1" --repository "$2"'
    arguments = ["-c", start, str(log), SERVER, "${FIXTURE}"]
    scenario = {
        "fixture": {"setup": f"{SETUP}echo setup >>'{log}'"},
        "servers": {"git": {"command": "sh", "args": arguments, "disposable": True}},
        "observe": {"files": {"files": "."}, "log": {"run": "git log --format=%s --name-status"}},
        "cases": [{"id": "a", "prompt": prompt, "solution": solution}],
    }
    (folder / "task.yaml").write_text(json.dumps(scenario))
    starts.clear()
    run = [CALLGAUGE, "run", "task.yaml", "-m", f"instant@127.0.0.1:{port}", f"--repeats={TRIALS}"]
    report = subprocess.run([*run, "--format=json"], cwd=folder, check=True, capture_output=True)
    assert json.loads(report.stdout)["results"][0]["passed"] == TRIALS
    noted = log.read_text().split()
    return median(b - a for a, b in zip(starts, starts[1:])), noted.count("setup"), noted.count("start")


def bare(folder: Path) -> float:
    started, copy = time.perf_counter(), folder / "copy"
    shutil.copytree(folder / "source", copy)
    command = [SERVER, "--repository", str(copy)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdin and server.stdout
        client = {"name": "bare", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        messages: list[Json] = [{"id": 0, "method": "initialize", "params": hello}]
        messages.append({"method": "notifications/initialized"})
        for tool, args in CALLS:
            params = {"name": tool, "arguments": args | {"repo_path": str(copy)}}
            messages.append({"id": len(messages), "method": "tools/call", "params": params})
        for message in messages:
            print(json.dumps(message | {"jsonrpc": "2.0"}), file=server.stdin, flush=True)
            assert "id" not in message or not json.loads(server.stdout.readline())["result"].get("isError")
    shutil.rmtree(copy)
    return time.perf_counter() - started


backend = ThreadingHTTPServer(("127.0.0.1", 0), Instant)
threading.Thread(target=backend.serve_forever, daemon=True).start()
with tempfile.TemporaryDirectory() as name:
    here = Path(name)
    (here / "source").mkdir()
    subprocess.run(SETUP, shell=True, cwd=here / "source", check=True)
    script = median(bare(here) for _ in range(TRIALS))
    write, read = (trial(here, backend.server_port, prompt) for prompt in ["write", "read"])
print(f"bare script: {script * 1000:.0f} ms")
for label, (took, setups, server_starts) in [("a task that writes", write), ("a question", read)]:
    counts = f"in {TRIALS} trials, set-ups: {setups}, starts: {server_starts}"
    print(f"{label}: {took * 1000:.0f} ms, {took / script:.2f} times; {counts}")
# The solution is replayed twice for the whole run.
sys.exit(0 if write[0] <= MOST * script and write[1:] == (1, TRIALS + 2) and read[1:] == (1, 1) else 1)
