"""Prints, as Markdown, what the gate says of each run that measure.py made.

Usage: table.py RUNS CALLGAUGE
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def judge(runs: Path, callgauge: str, name: str) -> Any:
    files = [runs / f"{name}.jsonl", Path("--baseline"), runs / "baseline.jsonl"]
    ran = subprocess.run([callgauge, "gate", *files, "--format", "json"], stdout=subprocess.PIPE)
    if ran.returncode not in (0, 1):
        sys.exit(f"the gate could not judge {name}")
    return json.loads(ran.stdout)["results"][0]


def main(runs: Path, callgauge: str) -> None:
    changes = json.loads(Path(__file__).with_name("changes.json").read_text())
    refused = {path.stem for path in runs.glob("*.refused")}
    rows = {name: judge(runs, callgauge, name) for name in changes if name not in refused}
    tools = [tool for tool in next(iter(rows.values()))["baseline"]["tools"] if tool["cases"]]
    passes = ", ".join(f"`{tool['tool']}` {tool['before']:g}/{tool['cases']}" for tool in tools)
    print("# The gate on 24 changes to one server\n")
    print("The [changes](gate/changes.json) were model-labelled before any was run.")
    print(f"Passes in the baseline: {passes}.\n")
    print("| change | label | lost | gained | tools that fell | gate |\n|---|---|--:|--:|---|---|")
    for name, change in changes.items():
        if name in refused:
            print(f"| {name} | {change['label']} | | | | **refused** before any model was asked |")
            continue
        row = rows[name]
        found = row["baseline"]
        fell = [
            f"`{tool['tool']}` {tool['before']:g} to {tool['after']:g}"
            for tool in found["tools"]
            if tool["after"] < tool["before"]
        ]
        failed = [it["rule"].replace("_", "-") for it in row["checks"] if it["status"] == "failed"]
        verdict = f"**failed**: {', '.join(failed)}" if failed else "passed"
        cells = [name, change["label"], found["lost"], found["gained"], ", ".join(fell), verdict]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
