"""Prints, as Markdown, what a run was measured on.

usage: measured_on.py RUN HARDWARE
"""

import json
import sys


def main(run: str, hardware: str) -> None:
    with open(run, encoding="utf-8") as lines:
        header = json.loads(next(lines))
    print(f"\n## Set-up\n\nMeasured on {hardware}.\n")
    print("| model | backend | weights | digest |\n|---|---|---|---|")
    for model in header["models"]:
        facts = [model["name"], model["backend_version"], model["quantization"], model["digest"]]
        print("|", " | ".join(fact or "not reported" for fact in facts), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
