"""How well bugs are grouped by cause, and how often the function at fault is named.

LINKED_WITH_19 may name the bin directory of a build that is linked with LLVM 19."""

import collections
import os
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import campaigns
import labels
from campaigns import Record


def cpu_of_reduction(programs: Path, case: Path, *options: str | Path) -> float:
    start = labels.children_cpu()
    subprocess.run([programs / "ubreduce", case, *options], capture_output=True, check=False)
    return labels.children_cpu() - start


def report(programs: Path, case: Path, *options: str) -> tuple[Record | None, float]:
    """Its bug.json, and the CPU time of reducing the result again, which is nearly all spent on its cause."""
    with tempfile.TemporaryDirectory() as scratch:
        reduced, record = Path(scratch, "reduced.ll"), Path(scratch, "bug", "bug.json")
        cpu_of_reduction(programs, case, "-o", reduced, "--report", record.parent, *options)
        if not record.exists():
            return None, 0
        return campaigns.read(record), cpu_of_reduction(programs, reduced, "--in-place")


def names(bug: Record, functions: list[str], with_callers: bool) -> bool:
    place = bug["location"] or {}
    named = [place.get("function", ""), (place.get("analysis") or {}).get("function", ""), *place.get("callers", [])[:5 * with_callers]]
    return bool({name.split("::")[-1] for name in named if name} & {name.split("::")[-1] for name in functions})


def describe_naming(found: list[tuple[Record, list[str]]]) -> str:
    exact, with_callers = (sum(names(bug, functions, callers) for bug, functions in found) for callers in (False, True))
    return f"as the function or the analysis: {labels.share(exact, len(found))}; or as a caller: {labels.share(with_callers, len(found))}"


def labelled_cases(programs: Path, data: Path) -> Iterator[str]:
    folder = data / "causes" / "cases"
    causes_of_id: dict[str, set[str]] = collections.defaultdict(set)
    found, seconds = [], []
    for row in labels.read_labels(folder):
        bug, cpu = report(programs, folder / row["file"])
        if not bug:
            yield f"{row['file']} gave no report"
            continue
        causes_of_id[bug["id"]].add(row["cause"])
        seconds.append(cpu)
        if row["function"] != "-":
            found.append((bug, [row["function"]]))
    causes = set().union(*causes_of_id.values())
    mixed = [sorted(group) for group in causes_of_id.values() if len(group) > 1]
    yield f"{len(causes_of_id)} IDs for {len(causes)} causes ({len(causes_of_id) / len(causes):.2f} each); IDs with two causes: {mixed}"
    yield f"the labelled function is named {describe_naming(found)}"
    yield f"median CPU time to confirm a reduced case and find its cause: {statistics.median(seconds):.2f} s"


def upstream_fixes(_: Path, data: Path) -> Iterator[str]:
    """Does the location name a function that the fix changed?"""
    if "LINKED_WITH_19" not in os.environ:
        yield "skipped: LINKED_WITH_19 is not set"
        return
    folder = data / "known-bugs"
    fixes = dict(line.split("\t") for line in (folder / "fixes.tsv").read_text(encoding="utf-8").splitlines())
    found = []
    for row in labels.read_labels(folder):
        if row["passes"].startswith("instcombine") and "19" in row["releases"]:
            bug, _seconds = report(Path(os.environ["LINKED_WITH_19"]), folder / row["file"], "--passes", row["passes"])
            if bug:
                found.append((bug, fixes[row["file"]].split(",")))
            else:
                yield f"{row['file']} gave no report"
    yield f"a function that the fix changed is named {describe_naming(found)}"
