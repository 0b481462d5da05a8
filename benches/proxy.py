"""Times calls with and without the proxy, and reads its memory: proxy.py CALLGAUGE

It needs Linux. docs/speed.md has the method. The exit code is 1 if a target is missed.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

CALLS, MOST_MS, MOST_MIB = 100_000, 1.0, 30.0


def measure(*arguments: str) -> tuple[float, float]:
    """The median time of a call in ms, and the process's peak memory in MiB."""
    command = [sys.argv[1], "serve", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

        def send(**message: Any) -> Any:
            assert server.stdin and server.stdout
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return "id" in message and json.loads(server.stdout.readline())["result"]

        client = {"name": "bench", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        send(id=0, method="initialize", params=hello)
        send(method="notifications/initialized")
        call, times = {"name": "get_weather", "arguments": {"city": "Mumbai"}}, []
        for number in range(1, CALLS + 1):
            started = time.perf_counter()
            assert not send(id=number, method="tools/call", params=call)["isError"]
            times.append(time.perf_counter() - started)
        status = Path(f"/proc/{server.pid}/status").read_text()
    return median(times) * 1000, int(status.split("VmHWM:")[1].split()[0]) / 1024


direct, _ = measure("--offline")
through, memory = measure("--scenario", "conference", "--variant", "hardened")
print(f"direct: {direct:.2f} ms; through the proxy: {through:.2f} ms and {memory:.1f} MiB")
sys.exit(0 if through - direct < MOST_MS and memory < MOST_MIB else 1)
