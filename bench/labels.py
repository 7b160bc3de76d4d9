"""Runs ubcheck on the labelled sets, and compares. As a command it is a test: it fails on a contradicted label, or if too few are decided."""

import argparse
import csv
import json
import re
import resource
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DECIDED = ("correct", "incorrect")
SKIPPED = 77
# A little under the figures in docs/benchmarks.md, since a busy machine stops the solver earlier.
LEAST_DECIDED = {"pairs": 0.97, "alive2-suite": 0.81, "known-bugs": 0.9}

Record = dict[str, Any]


@dataclass
class Score:
    """What came of one set: lines to print, and the files whose verdict contradicts an undisputed label."""

    lines: list[str]
    contradicted: list[str]
    decided: float
    cpu_seconds: float = 0.0


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def read_labels(directory: Path) -> list[dict[str, str]]:
    with open(directory / "labels.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def disputed() -> set[str]:
    """The files whose labels docs/labels.md argues against."""
    return set(re.findall(r"^\| `(\S+\.ll)`", (ROOT / "docs/labels.md").read_text(encoding="utf-8"), re.MULTILINE))


def ubcheck(programs: Path, *arguments: str | Path) -> list[Record]:
    run = subprocess.run([programs / "ubcheck", "--json", *arguments], capture_output=True, text=True, check=False)
    return [json.loads(line) for line in run.stdout.splitlines()]


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def score_pairs(programs: Path, directory: Path, column: str = "verdict", flags: tuple[str, ...] = ()) -> Score:
    labels = {row["file"]: row[column] for row in read_labels(directory)}
    start = children_cpu()
    verdicts = {Path(record["file"]).name: record["verdict"] for record in ubcheck(programs, "--timeout", "2", *flags, directory)}
    cpu_seconds = children_cpu() - start
    labelled = [name for name, label in labels.items() if label in DECIDED]
    unlabelled = [name for name, label in labels.items() if label not in DECIDED]
    differing = [name for name in labelled if verdicts.get(name) in DECIDED and verdicts[name] != labels[name]]
    contradicted = sorted(set(differing) - disputed())
    decided = sum(verdicts.get(name) in DECIDED for name in labelled)
    lines = [
        f"labelled pairs decided: {share(decided, len(labelled))}",
        f"labels contradicted: {len(contradicted)} {contradicted or ''}; disputed in docs/labels.md: {len(differing) - len(contradicted)}",
    ]
    if unlabelled:
        lines.append(f"left unknown by Alive2, and decided: {share(sum(verdicts.get(name) in DECIDED for name in unlabelled), len(unlabelled))}")
    lines.append(f"CPU time: {cpu_seconds:.1f} s")
    return Score(lines, contradicted, decided / len(labelled), cpu_seconds)


def score_known_bugs(programs: Path, directory: Path, flags: tuple[str, ...] = ()) -> Score:
    """Each with the newest release that is listed for it."""
    verdicts = {}
    for row in read_labels(directory):
        opt = "opt-" + row["releases"].split(",")[-1]
        found = [record["verdict"] for record in ubcheck(programs, *flags, "--opt", opt, "--passes", row["passes"], directory / row["file"])]
        verdicts[row["file"]] = "incorrect" if "incorrect" in found else (found or ["error"])[0]
    missed = {name: verdict for name, verdict in verdicts.items() if verdict != "incorrect"}
    lines = [f"found incorrect: {share(len(verdicts) - len(missed), len(verdicts))}", f"the rest: {missed}"]
    contradicted = {name for name, verdict in missed.items() if verdict in ("correct", "error")} - disputed()
    return Score(lines, sorted(contradicted), 1 - len(missed) / len(verdicts))


def score(programs: Path, data: Path, name: str) -> Score:
    return score_known_bugs(programs, data / name) if name == "known-bugs" else score_pairs(programs, data / name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("name", choices=["pairs", "alive2-suite", "known-bugs"])
    options = parser.parse_args()
    if not (options.data / options.name).is_dir():
        print(f"skipped: there is no {options.data / options.name}")
        return SKIPPED
    result = score(options.bin, options.data, options.name)
    print("\n".join(result.lines))
    return 1 if result.contradicted or result.decided < LEAST_DECIDED[options.name] else 0


if __name__ == "__main__":
    sys.exit(main())
