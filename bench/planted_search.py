"""How soon a campaign finds bugs that are planted in InstCombine. EARLIER is as in hunting.py.

Each bug breaks one of LLVM's own tests, so the generator has had no part in choosing it."""

import contextlib
import math
import os
import re
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

import campaigns
import planted
from campaigns import Record

SECONDS = 90
PART = planted.Part("InstCombine", "instcombine<no-verify-fixpoint>", "", ("InstCombine",), 12, ("--breaking=1",))


def link_tests(data: Path, place: Path) -> Path:
    """The tests of InstCombine that have one function and name no target, as one module."""
    paths = []
    for number, path in enumerate(sorted((data / "llvm-tests").glob("*.ll"))):
        text = path.read_text(encoding="utf-8")
        if "-passes='instcombine" in text and text.count("define ") == 1 and not re.search(r"^(target |@)", text, re.MULTILINE):
            paths.append(place / f"test-{number}.ll")
            paths[-1].write_text(re.sub(r"^(define [^@]*@)[^(]+", rf"\1test.{number}", text, flags=re.MULTILINE), encoding="utf-8")
    subprocess.run(["llvm-link-22", "-S", "-o", place / "tests.ll", *paths], check=True)
    return place / "tests.ll"


def shows(programs: Path, opt: Path, bug: Path) -> bool:
    return subprocess.run([programs / "ubcheck", "--opt", opt, bug / "reduced.ll"], capture_output=True, check=False).returncode == 1


def find(programs: Path, tool: Path, opt: Path, plants: list[Record], directory: Path, seed: int) -> list[tuple[float, float]]:
    """For each plant, the CPU seconds until it has a report, and the number of the case that the report came from.

    All are planted at once. A directory is of a plant if its case fails with that one alone, and not without it."""
    with contextlib.ExitStack() as stack:
        for plant in plants:
            stack.enter_context(planted.patched(opt, plant))
        campaigns.fuzz(tool, directory, campaigns.scaled(SECONDS), "--seed", str(seed), "-j", "1", "--opt", str(opt), "--passes", "instcombine")
    bugs = [bug for bug in directory.glob("bugs/[!.]*") if not shows(programs, opt, bug)]
    stats = campaigns.read(directory / "stats.json")
    start = (directory / "stats.json").stat().st_mtime - stats["seconds"]
    times = {bug: ((bug / "original.ll").stat().st_mtime - start) * stats["cpu_seconds"] / stats["seconds"] for bug in bugs}
    found: list[tuple[float, float]] = []
    for plant in plants:
        with planted.patched(opt, plant):
            first = next((bug for bug in sorted(bugs, key=times.__getitem__) if shows(programs, opt, bug)), None)
        found.append((times[first], campaigns.read(first / "bug.json")["case"]) if first else (math.inf, math.inf))
    return found


def measure(programs: Path, data: Path) -> Iterator[str]:
    tools = {"this ubhunt": programs} | ({"the earlier one": Path(os.environ["EARLIER"])} if "EARLIER" in os.environ else {})
    with campaigns.workplace() as place:
        opt = planted.copy_of_llvm(programs, place)["opt"]
        module = link_tests(data, place)
        for seed in campaigns.SEEDS:
            plants = planted.plants_that_break(programs, PART, module, seed)
            for number, (name, tool) in enumerate(tools.items()):
                times, cases = zip(*find(programs, tool, opt, plants, place / f"planted-search-{number}-{seed}", seed))
                yield (f"{name}, seed {seed}: found {sum(map(math.isfinite, times))} of {len(plants)}; "
                       f"the median is {statistics.median(times):.0f} CPU s, and {statistics.median(cases):.0f} cases")
