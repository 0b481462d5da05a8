"""Measures callgauge, a bare HTTP loop and Inspect against one instant mock backend.

It needs Linux, GNU time and, unless Inspect is skipped, `pip install inspect-ai openai`.
docs/speed.md has the method. The exit code is 1 if a target is missed.
"""

import argparse
import http.client
import json
import os
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any

FEW, MANY = 100, 1_000
DELAY_MS = 50
MODEL = "instant"
TOOL, ARGUMENTS = "query_database", {"sql_query": "SELECT title FROM sessions WHERE day = 2"}


def prompt(case: int) -> str:
    return f"Question {case}: which talks are on the second day?"


def response(body: object) -> bytes:
    text = json.dumps(body)
    head = f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(text)}"
    return f"{head}\r\n\r\n{text}".encode()


def message(arguments: object) -> dict[str, object]:
    call = {"id": "1", "type": "function", "function": {"name": TOOL, "arguments": arguments}}
    return {"role": "assistant", "content": "", "tool_calls": [call]}


# callgauge and the bare loop use Ollama's own API. Inspect uses its OpenAI-compatible one.
RESPONSES = {
    b"/api/tags": response({"models": [{"name": MODEL}]}),
    b"/api/show": response({"capabilities": ["tools"]}),
    b"/api/ps": response({"models": []}),
    b"/api/version": response({"version": "mock"}),
    b"/api/chat": response({"message": message(ARGUMENTS), "done": True}),
    b"/v1/chat/completions": response(
        {
            "id": "1",
            "object": "chat.completion",
            "created": 0,
            "model": MODEL,
            "choices": [
                {"index": 0, "message": message(json.dumps(ARGUMENTS)), "finish_reason": "stop"}
            ],
            "usage": {"prompt_tokens": 500, "completion_tokens": 20, "total_tokens": 520},
        }
    ),
}


class Mock(socketserver.ThreadingTCPServer):
    """Answers every prompt with the same call. http.server would cost more than what is timed."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Connection)
        self.port = self.server_address[1]
        self.delay = 0.0
        self.prompts: list[bytes] = []
        self.asked = 0
        self.first_asked = 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def take(self, body: bytes) -> None:
        now = time.perf_counter()
        if self.asked == 0:
            self.first_asked = now
        if self.asked < MANY:
            self.prompts.append(body)
        self.asked += 1
        # A sleep would overshoot by a good part of the error that is being measured.
        while time.perf_counter() < now + self.delay:
            pass


class Connection(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True
    server: Mock

    def handle(self) -> None:
        while request := self.rfile.readline():
            length = 0
            while header := self.rfile.readline().strip():
                if header[:15].lower() == b"content-length:":
                    length = int(header[15:])
            body = self.rfile.read(length)
            if b"Question" in body:
                self.server.take(body)
            self.wfile.write(RESPONSES[request.split()[1]])


def bare_loop(port: int, trials: int) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    for body in Path("requests.jsonl").read_bytes().splitlines()[:trials]:
        connection.request("POST", "/api/chat", body, {"Content-Type": "application/json"})
        assert json.load(connection.getresponse())["message"]["tool_calls"]


def inspect_task(port: int, trials: int) -> None:
    """The same trial in Inspect: one request, the call run on a mock tool, a score and a log."""
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.scorer import Score, Scorer, Target, accuracy, scorer
    from inspect_ai.solver import TaskState, generate, use_tools
    from inspect_ai.tool import ToolDef, ToolParams

    def mock_tool(name: str, tool: dict[str, Any]) -> ToolDef:
        async def execute(**kwargs: Any) -> str:
            return "ok"

        return ToolDef(execute, name, tool["description"], ToolParams(**tool["parameters"]))

    @scorer(metrics=[accuracy()])
    def right_call() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            calls = [(c.function, c.arguments) for c in state.output.message.tool_calls or []]
            return Score(value=calls == [(TOOL, ARGUMENTS)] and state.messages[-1].text == "ok")

        return score

    tools = [mock_tool(*tool) for tool in json.loads(Path("tools.json").read_text()).items()]
    task = inspect_ai.Task(
        dataset=[Sample(prompt(case)) for case in range(trials)],
        solver=[use_tools(*tools), generate(tool_calls="single")],
        scorer=right_call(),
    )
    url = f"http://127.0.0.1:{port}/v1"
    [log] = inspect_ai.eval(
        task, model=f"ollama/{MODEL}", model_base_url=url, max_connections=1, display="none"
    )
    assert log.results and log.results.scores[0].metrics["accuracy"].value == 1, log.error


@dataclass(frozen=True)
class Usage:
    """Of one process and its children. Times are in milliseconds."""

    wall: float
    processor: float
    start_up: float
    peak_mib: float
    output: str


class Rig:
    """Runs the contenders, with their files in `folder`."""

    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder, self.mock = binary, folder, Mock()
        # Every contender takes its tools, and the bare loop its requests, from this run.
        self.with_mcp(MANY)
        self.requests = self.mock.prompts
        (folder / "requests.jsonl").write_bytes(b"\n".join(self.requests))
        shown = [tool["function"] for tool in json.loads(self.requests[0])["tools"]]
        self.tools = json.dumps({tool.pop("name"): tool for tool in shown})
        (folder / "tools.json").write_text(self.tools)
        self.with_mocks(MANY)
        assert self.mock.prompts == self.requests, "mock tools change the requests"

    def measure(self, command: list[str], trials: int) -> Usage:
        self.mock.prompts, self.mock.asked = [], 0
        # A child of this process would start with this process's peak memory as its own.
        timed = ["time", "--format=%M", "--output=peak", *command]
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
            started = time.perf_counter()
            child = subprocess.Popen(timed, cwd=self.folder, stdout=out, stderr=errors)
            _, child.returncode, used = os.wait4(child.pid, 0)
            ended = time.perf_counter()
            out.seek(0)
            errors.seek(0)
            if child.returncode != 0 or self.mock.asked != trials:
                sys.exit(f"{command} failed after {self.mock.asked} requests:\n{errors.read()}")
            return Usage(
                wall=(ended - started) * 1000,
                processor=(used.ru_utime + used.ru_stime) * 1000,
                start_up=(self.mock.first_asked - started) * 1000,
                peak_mib=int((self.folder / "peak").read_text()) / 1024,
                output=out.read(),
            )

    def callgauge(self, *arguments: str) -> list[str]:
        (self.folder / "run.jsonl").unlink(missing_ok=True)
        return [str(self.binary), "run", *arguments, "--out=run.jsonl"]

    def scenario(self, head: str, key: str, cases: int, repeats: int) -> Usage:
        expect = json.dumps({"calls": [{"tool": TOOL, key: ARGUMENTS}]})
        lines = (f"- {{id: c{n}, prompt: '{prompt(n)}', expect: {expect}}}\n" for n in range(cases))
        (self.folder / "speed.yaml").write_text(f"{head}\ncases:\n{''.join(lines)}")
        model = f"--model={MODEL}@http://127.0.0.1:{self.mock.port}"
        command = self.callgauge("speed.yaml", model, f"--repeats={repeats}")
        usage = self.measure(command, cases * repeats)
        with (self.folder / "run.jsonl").open() as run:
            passed = sum('"outcome":"pass"' in line for line in run)
        assert passed == cases * repeats, usage.output
        return usage

    def with_mocks(self, cases: int, repeats: int = 1) -> Usage:
        return self.scenario(f"tools: {self.tools}", "args", cases, repeats)

    def with_mcp(self, cases: int) -> Usage:
        return self.scenario("servers: {conference: bundled}", "same_rows_as", cases, 1)

    def python(self, role: str) -> Callable[[int], Usage]:
        command = [sys.executable, str(Path(__file__).resolve()), role, str(self.mock.port)]
        return lambda trials: self.measure([*command, str(trials)], trials)


class Results:
    """One contender's runs, by their number of trials."""

    def __init__(self, name: str, run: Callable[[int], Usage], rounds: int) -> None:
        self.name, self.run, self.rounds = name, run, rounds
        self.runs: dict[int, list[Usage]] = {FEW: [], MANY: [], 1: []}

    def slope(self, of: Callable[[Usage], float]) -> float:
        few, many = (median(map(of, self.runs[trials])) for trials in (FEW, MANY))
        return (many - few) / (MANY - FEW)

    def wall(self) -> float:
        return self.slope(lambda usage: usage.wall)

    def processor(self) -> float:
        return self.slope(lambda usage: usage.processor)

    def peak_mib(self) -> float:
        return max(usage.peak_mib for usage in self.runs[MANY])

    def start_up(self) -> float:
        return median(usage.start_up for usage in self.runs[1])


@dataclass(frozen=True)
class Check:
    what: str
    value: float
    limit: float


def overhead(rig: Rig, rounds: int, with_inspect: bool) -> list[Check]:
    bare = Results("Bare loop", rig.python("bare-loop"), rounds)
    mocks = Results("callgauge, mock tools", rig.with_mocks, rounds)
    mcp = Results("callgauge, an MCP call", rig.with_mcp, rounds)
    everyone = [bare, mocks, mcp]
    if with_inspect:
        name = f"Inspect {version('inspect-ai')}, mock tools"
        everyone.append(Results(name, rig.python("inspect-task"), 1))
        # Its first start compiles Python's bytecode and fills the disk cache.
        everyone[-1].run(1)
    # Interleaved, so that a slow spell of the machine falls on all alike.
    for done in range(rounds):
        for results in (results for results in everyone if done < results.rounds):
            for trials, runs in results.runs.items():
                runs.append(results.run(trials))
    print("| | Time per trial | Processor time per trial | Peak memory | Start-up |")
    print("|---|--:|--:|--:|--:|")
    for row in everyone:
        times = f"{row.wall():.2f} ms | {row.processor():.2f} ms"
        print(f"| {row.name} | {times} | {row.peak_mib():.0f} MiB | {row.start_up():.1f} ms |")
    return [
        Check("ms a trial over the bare loop, mock tools", mocks.wall() - bare.wall(), 0.3),
        Check("ms a trial over the bare loop, an MCP call", mcp.wall() - bare.wall(), 1),
        Check("times the bare loop's processor time", mocks.processor() / bare.processor(), 2),
        Check("MiB at 1,000 trials", max(mocks.peak_mib(), mcp.peak_mib()), 30),
        Check("ms to start, mock tools", mocks.start_up(), 10),
    ]


def latency(rig: Rig) -> list[Check]:
    rig.mock.delay = DELAY_MS / 1000
    rig.with_mcp(40)
    rig.mock.delay = 0
    command = [str(rig.binary), "report", "run.jsonl", "--format=json"]
    printed = json.loads(rig.measure(command, 0).output)["results"][0]["latency_ms"]
    print(f"\nLatency printed for a delay of {DELAY_MS} ms: {printed}")
    return [Check(f"ms of error in {at}", abs(ms - DELAY_MS), 1) for at, ms in printed.items()]


def scale(rig: Rig) -> list[Check]:
    print("\n| Cases | Repeats | Time | Time per trial | Until the first request | Peak memory |")
    print("|--:|--:|--:|--:|--:|--:|")
    each = {}
    for cases, repeats in [(1_000, 10), (1_000, 100), (10_000, 1), (100_000, 1)]:
        usage = rig.with_mocks(cases, repeats)
        each[cases, repeats] = usage.wall / (cases * repeats)
        print(
            f"| {cases:,} | {repeats} | {usage.wall / 1000:.1f} s | {each[cases, repeats]:.2f} ms "
            f"| {usage.start_up / 1000:.2f} s | {usage.peak_mib:.0f} MiB |"
        )
    growth = max(each[1_000, 100] / each[1_000, 10], each[100_000, 1] / each[10_000, 1])
    return [Check("times the time per trial, at ten times the trials", growth, 1.5)]


def real(rig: Rig, model: str) -> list[Check]:
    """A bare loop cannot be quicker than its requests, so their sum stands in for it."""
    command = rig.callgauge("conference", "--tag=order", "--tag=weather", f"--model={model}")
    wall = rig.measure(command, 0).wall
    lines = [json.loads(line) for line in (rig.folder / "run.jsonl").read_bytes().splitlines()]
    trials = [line["transcript"]["turns"] for line in lines if "trial" in line]
    waited = sum(turn["reply"]["latency_ms"] for turns in trials for turn in turns)
    waited += sum(line["load"]["duration_ms"] for line in lines if "load" in line)
    print(
        f"\n{len(trials)} trials on {model}: {wall / 1000:.1f} s, "
        f"of which {wall - waited:.0f} ms outside the model's requests"
    )
    return [Check("times the model's own time", wall / waited, 1.05)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of callgauge")
    parser.add_argument("--model", help="also run 42 trials on this real model")
    parser.add_argument("--rounds", type=int, default=9, help="of each run but Inspect's")
    parser.add_argument("--skip", action="append", default=[], choices=["inspect", "scale"])
    args = parser.parse_args()
    if args.rounds < 1 or not args.binary.is_file():
        parser.error("give the path of a callgauge binary, and at least one round")
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(args.binary.resolve(), Path(folder))
        checks = overhead(rig, args.rounds, "inspect" not in args.skip) + latency(rig)
        checks += [] if "scale" in args.skip else scale(rig)
        checks += real(rig, args.model) if args.model else []
    print()
    for check in checks:
        verdict = "ok" if check.value <= check.limit else "MISSED"
        print(f"{verdict:6} {check.value:7.3f} {check.what} (at most {check.limit})")
    return int(any(check.value > check.limit for check in checks))


if __name__ == "__main__":
    # The contenders that are written in Python are this file, started again.
    match sys.argv[1:]:
        case ["bare-loop", port, trials]:
            bare_loop(int(port), int(trials))
        case ["inspect-task", port, trials]:
            inspect_task(int(port), int(trials))
        case _:
            sys.exit(main())
