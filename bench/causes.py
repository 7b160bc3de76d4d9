"""How well causes are placed and grouped, on real bugs.

LLVM_19 may name a libLLVM 19 that has its symbols, such as conda-forge's. CAMPAIGNS may name a directory to keep the reports in."""

import collections
import csv
import os
import statistics
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import campaigns
import labels
from campaigns import Record


def run(*command: str | Path) -> float:
    """Returns its CPU time."""
    start = labels.children_cpu()
    subprocess.run(command, capture_output=True, check=False)
    return labels.children_cpu() - start


def report(programs: Path, case: Path, directory: Path, *options: str | Path) -> Record | None:
    if not directory.exists():
        run(programs / "ubreduce", case, "-o", "/dev/null", "--time", "60s", "--report", directory, *options)
    return campaigns.read(directory / "bug.json") if (directory / "bug.json").exists() else None


def short(function: str) -> str:
    return function.split("::")[-1]


def describe_places(found: Sequence[tuple[Record, list[str]]]) -> str:
    """Each bug comes with the functions that count as right."""
    def among(count: int) -> str:
        hits = sum(any(short(suspect["function"]) in map(short, right) for suspect in bug["suspects"][:count]) for bug, right in found)
        return labels.share(hits, len(found))
    confirmed = sum(bool(bug["location"] and bug["location"]["confirmed"]) for bug, _ in found)
    return f"confirmed: {labels.share(confirmed, len(found))}; right as the location: {among(1)}; among the suspects: {among(3)}"


def group(programs: Path, reports: Sequence[Path], merged: Path, *options: str | Path) -> dict[Path, str]:
    """The directory that `ubcorpus merge` puts each report into."""
    run(programs / "ubcorpus", "merge", *reports, "-o", merged, *options)
    homes = {shape.read_bytes(): bug.name for bug in (merged / "bugs").iterdir() for shape in bug.rglob("reduced.ll")}
    return {path: homes[(path / "reduced.ll").read_bytes()] for path in reports}


def describe_groups(homes_and_causes: Sequence[tuple[str, str]]) -> str:
    causes_of_home = collections.defaultdict(set)
    for home, cause in homes_and_causes:
        causes_of_home[home].add(cause)
    causes = {cause for _, cause in homes_and_causes}
    mixed = [sorted(group) for group in causes_of_home.values() if len(group) > 1]
    return f"{len(causes_of_home)} directories for {len(causes)} causes ({len(causes_of_home) / len(causes):.2f} each); with two causes: {mixed}"


def labelled_set(programs: Path, folder: Path, place: Path) -> Iterator[str]:
    rows = {place / row["file"]: row for row in labels.read_labels(folder)}
    bugs = {path: bug for path, row in rows.items() if (bug := report(programs, folder / row["file"], path))}
    yield f"{folder.name}: {len(bugs)} of {len(rows)} gave a report"
    homes = group(programs, list(bugs), place / "merged")
    yield describe_groups([(homes[path], rows[path]["cause"]) for path in bugs])
    if named := [(bug, [rows[path]["function"]]) for path, bug in bugs.items() if rows[path].get("function", "-") != "-"]:
        yield describe_places(named)
    if looks_new := [rows[path]["corpus_id"] for path, bug in bugs.items() if "corpus_id" in rows[path] and not bug["known_as"]]:
        yield f"of those that look new, known by their label: {labels.share(sum(known != '-' for known in looks_new), len(looks_new))}"


def labelled_cases(programs: Path, data: Path) -> Iterator[str]:
    with campaigns.workplace() as place:
        for name in ("cases", "fresh"):
            yield from labelled_set(programs, data / "causes" / name, place / name)


def cost(programs: Path, data: Path) -> Iterator[str]:
    """The cases are reduced already, so nearly all of the time goes to the cause."""
    seconds = [run(programs / "ubreduce", case, "-o", "/dev/null") for case in sorted((data / "causes" / "cases").glob("*.ll"))]
    yield f"median CPU time of ubreduce on a reduced case: {statistics.median(seconds):.2f} s"


def upstream_fixes(programs: Path, data: Path) -> Iterator[str]:
    """Is a function that upstream's fix changed named?"""
    if "LLVM_19" not in os.environ:
        yield "skipped: LLVM_19 is not set"
        return
    passes = {row["file"]: row["passes"] for row in labels.read_labels(data / "known-bugs") if "19" in row["releases"]}
    with campaigns.workplace() as place:
        for name in ("known-bugs", "known-crashes"):
            with open(data / name / "fixes.tsv", encoding="utf-8") as file:
                rows = [row for row in csv.DictReader(file, delimiter="\t") if name == "known-crashes" or row["file"] in passes]
            found = []
            for row in rows:
                options = ("--passes", passes[row["file"]]) if name == "known-bugs" else ()
                if bug := report(programs, data / name / row["file"], place / name / row["file"], "--libllvm", os.environ["LLVM_19"], *options):
                    found.append((bug, row["functions"].split(",")))
            yield f"{name}: {len(found)} of {len(rows)} gave a report; {describe_places(found)}"


def corpus(_programs: Path, _data: Path) -> Iterator[str]:
    bugs = [campaigns.read(path) for path in (labels.ROOT / "corpus" / "bugs").glob("*/bug.json")]
    for tool in ("opt", "llc"):
        places = [bug["location"] for bug in bugs if bug["tool"] == tool]
        yield f"bugs in {tool} with a confirmed place: {labels.share(sum(bool(place and place.get('confirmed')) for place in places), len(places))}"
