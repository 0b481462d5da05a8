"""Runs shop.yaml on the unchanged server and after each change of changes.json.

Usage: measure.py RUNS COMMAND..., where COMMAND is `callgauge run` with a model.
A run that the folder RUNS has is kept. Where `run` refuses a case, NAME.refused has its words.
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
        line = [*command, "shop.yaml", "--out", "run.jsonl"]
        ran = subprocess.run(line, cwd=folder, stderr=subprocess.PIPE, text=True)
        if ran.returncode == 2 and ran.stderr.startswith("error: shop.yaml:"):
            out.with_suffix(".refused").write_text(ran.stderr)
            return
        if ran.returncode != 0:
            sys.exit(ran.stderr)
        shutil.move(folder / "run.jsonl", out)


runs, command = Path(sys.argv[1]), sys.argv[2:]
runs.mkdir(parents=True, exist_ok=True)
changes = json.loads((HERE / "changes.json").read_text())
for name, change in {"baseline": {}, **changes}.items():
    if not any((runs / f"{name}.{end}").exists() for end in ["jsonl", "refused"]):
        run(change, command, runs / f"{name}.jsonl")
