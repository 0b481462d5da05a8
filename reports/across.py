"""Compares one model under one variant with every other model under another.

usage: callgauge report RUN... --format json | across.py MODEL ITS_VARIANT THEIR_VARIANT

It needs one measured trial a case. callgauge's paired test is then the exact sign test.
"""

import json
import sys
from math import comb


def sign_test(gained: int, lost: int) -> float:
    tail = sum(comb(gained + lost, k) for k in range(min(gained, lost) + 1))
    return min(1.0, 2 * tail / (1 << (gained + lost)))


def holm(p: float, family: list[float]) -> float:
    ranked = enumerate(sorted(family))
    return min(1.0, max((len(family) - rank) * q for rank, q in ranked if q <= p))


def main(model: str, its_variant: str, their_variant: str) -> None:
    passed: dict[tuple[str, str], dict[str, bool]] = {}
    for trial in json.load(sys.stdin)["trials"]:
        row = passed.setdefault((trial["model"], trial["variant"]), {})
        if trial["outcome"] == "error" or trial["case"] in row:
            sys.exit(f"{trial['case']} has an error or several trials")
        row[trial["case"]] = trial["outcome"] == "pass"

    ours = passed[model, its_variant]
    pairs = {
        other: [(ours[case], result) for case, result in row.items() if case in ours]
        for (other, variant), row in passed.items()
        if other != model and variant == their_variant
    }
    changed = {
        other: (shared.count((True, False)), shared.count((False, True)))
        for other, shared in pairs.items()
    }
    family = [sign_test(*counts) for counts in changed.values()]

    print(f"| Against, {their_variant} | Cases | Its rate | {model}, {its_variant} | Gained | Lost | Adjusted p |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for other, shared in pairs.items():
        mine, theirs = (sum(side) / len(shared) for side in zip(*shared))
        gained, lost = changed[other]
        p = holm(sign_test(gained, lost), family)
        print(f"| {other} | {len(shared)} | {theirs:.0%} | {mine:.0%} | {gained} | {lost} | {p:.2g} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
