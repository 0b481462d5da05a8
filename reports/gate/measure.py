"""Runs shop.yaml on the unchanged server and after each change of changes.json.

Usage: measure.py RUNS COMMAND..., where COMMAND is `callgauge run` with a model.
A run that the folder RUNS has is kept.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


def merged(old: Any, patch: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(patch, dict)):
        return patch
    return {**old, **{key: merged(old.get(key), value) for key, value in patch.items()}}


def run(change: dict[str, Any], command: list[str], out: Path) -> None:
    tools = merged(json.loads((HERE / "tools.json").read_text()), change.get("tools", {}))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ordered = {tool: tools[tool] for tool in change.get("order", tools)}
        (folder / "tools.json").write_text(json.dumps(ordered))
        for file in ["server.py", "shop.yaml"]:
            shutil.copy(HERE / file, folder)
        subprocess.run([*command, "shop.yaml", "--out", "run.jsonl"], cwd=folder, check=True)
        shutil.move(folder / "run.jsonl", out)


runs, command = Path(sys.argv[1]), sys.argv[2:]
runs.mkdir(parents=True, exist_ok=True)
changes = json.loads((HERE / "changes.json").read_text())
for name, change in {"baseline": {}, **changes}.items():
    if not (runs / f"{name}.jsonl").exists():
        run(change, command, runs / f"{name}.jsonl")
