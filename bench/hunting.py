"""How far a campaign reaches into LLVM, and how many causes it finds.

EARLIER may name the bin directory of an earlier ubhunt, to be run side by side. LLVM_19 is as in causes.py."""

import collections
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import campaigns
import causes
import labels
from campaigns import Record

TEN_MINUTES = 600
FIFTEEN_MINUTES = 900
PASSES_SHOWN = ("InstCombine", "VectorCombine", "SimplifyCFG", "SLPVectorizer", "AggressiveInstCombine", "LoopVectorize", "SimplifyLibCalls")
TARGETS = ("x86_64", "aarch64", "riscv64")


def bugs_in(directory: Path) -> list[Record]:
    return [campaigns.read(path) for path in sorted(directory.glob("bugs/[!.]*/bug.json"))]


def describe(bugs: list[Record]) -> str:
    return f"{len(bugs)} causes, of which {sum(not bug['needs_undef'] for bug in bugs)} need no undef"


def changed_a_second(stats: Record) -> float:
    return float((stats["functions"] - stats["unchanged"]) / stats["cpu_seconds"])


def regrouped(programs: Path, directory: Path) -> list[Record]:
    """The bugs of an earlier ubhunt's campaign, one for each cause that this one finds in them."""
    by_id = {}
    for bug in bugs_in(directory):
        report = directory.with_suffix(".causes") / bug["id"]
        if not report.exists():
            report.parent.mkdir(exist_ok=True)
            subprocess.run([programs / "ubreduce", directory / "bugs" / bug["id"] / "reduced.ll", "--report", report,
                            "-o", report.with_suffix(".ll")], capture_output=True, check=False)
        found = campaigns.read(report / "bug.json") if (report / "bug.json").exists() else bug
        by_id[found["id"]] = found
    return list(by_id.values())


def ten_minutes(programs: Path, _: Path) -> Iterator[str]:
    tools: list[tuple[str, Path, tuple[str, ...]]] = [("guided", programs, ()), ("blind", programs, ("--blind",)), ("llvm-23", programs, ("--libllvm", "23"))]
    tools += [("earlier", Path(os.environ["EARLIER"]), ())] if "EARLIER" in os.environ else []
    counts: dict[str, list[int]] = collections.defaultdict(list)
    with campaigns.workplace() as place:
        for seed in campaigns.SEEDS:
            for name, tool, options in tools:
                directory = place / f"ten-{name}-{seed}"
                stats = campaigns.fuzz(tool, directory, campaigns.scaled(TEN_MINUTES), "--seed", str(seed), *options)
                bugs = regrouped(programs, directory) if name == "earlier" else bugs_in(directory)
                counts[name].append(len(bugs))
                yield (f"{name}, seed {seed}: {describe(bugs)}; {changed_a_second(stats):.0f} changed functions a CPU second; "
                       f"{campaigns.time_share(stats, 'llvm')} inside LLVM; a worker of {stats['worker_megabytes']} MB; "
                       f"{campaigns.time_share(stats, 'recognising', 'screening', 'reducing_duplicates')} on known bugs")
    for name, _tool, _options in tools[1:]:
        yield f"guided finds {statistics.median(counts['guided']) / statistics.median(counts[name]):.2f} times the causes of {name}"


def reach_of(programs: Path, directory: Path) -> list[Record]:
    run = subprocess.run([programs / "ubcorpus", "reach", "--json", directory], capture_output=True, text=True, check=False)
    return [json.loads(line) for line in run.stdout.splitlines()]


def reach(programs: Path, data: Path) -> Iterator[str]:
    """The probe among the labelled sets gives a second count. It knows only x86, and leaves out each entry's options."""
    with campaigns.workplace() as place:
        for seed in campaigns.SEEDS:
            directory = place / f"ten-guided-{seed}"
            campaigns.fuzz(programs, directory, campaigns.scaled(TEN_MINUTES), "--seed", str(seed))
            yield f"seed {seed}:"
            yield from (f"  {row['pass']}: {labels.share(row['reached'], row['sites'])}"
                        for row in reach_of(programs, directory) if row["pass"] in PASSES_SHOWN)
            if (data / "probes" / "reach.py").exists():
                yield f"seed {seed}, by the probe:"
                probed = subprocess.check_output([sys.executable, data / "probes" / "reach.py", directory / "corpus"], text=True)
                yield from (f"  {line}" for line in probed.splitlines())


def seconds_to_set_off(programs: Path, function: str, seed: int, most: float) -> float | None:
    with tempfile.TemporaryDirectory() as scratch:
        directory = Path(scratch, "campaign")
        command: list[str | Path] = [programs / "ubfuzz", "-o", directory, "--seed", str(seed), "--focus", function]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                while process.poll() is None and (spent := campaigns.cpu_spent(directory)) < most:
                    if any(row["function"] == function and row["reached"] for part in reach_of(programs, directory) for row in part["functions"]):
                        return spent
                    time.sleep(8)
            finally:
                process.send_signal(signal.SIGINT)
    return None


def focus(programs: Path, _: Path) -> Iterator[str]:
    """The functions are drawn from InstCombine's folds that a campaign of one minute never sets off."""
    for seed in campaigns.SEEDS:
        with campaigns.workplace() as place:
            campaigns.fuzz(programs, place / f"one-minute-{seed}", campaigns.scaled(60), "--seed", str(seed))
            functions = next(row for row in reach_of(programs, place / f"one-minute-{seed}") if row["pass"] == "InstCombine")["functions"]
        missed = sorted(row["function"] for row in functions if not row["reached"] and row["function"].split("::")[-1].startswith("fold"))
        successes = 0
        for function in random.Random(seed).sample(missed, 10):
            seconds = seconds_to_set_off(programs, function, seed, campaigns.scaled(60))
            successes += seconds is not None
            yield f"  {function}: {'missed' if seconds is None else f'by {seconds:.0f} CPU s'}"
        yield f"seed {seed}: set off within a minute: {labels.share(successes, 10)}"


def function_of(bug: Record) -> tuple[str, str] | None:
    place = bug["location"]
    return place and (bug["kind"], (place.get("analysis") or place)["function"])


def on_llvm_19(programs: Path, place: Path, seed: int, *options: str) -> Path:
    """Debian's opt-19 has no symbols, so it takes another build to tell which cause a bug has."""
    directory = place / f"llvm-19{''.join(options)}-{seed}"
    campaigns.fuzz(programs, directory, campaigns.scaled(FIFTEEN_MINUTES), "--seed", str(seed), "--libllvm", os.environ["LLVM_19"], *options)
    return directory


def is_fixed_in_23(bug: Record) -> bool:
    return any(version.startswith("23.") and seen == "unaffected" for version, seen in bug["releases"].items())


def fixed_since(programs: Path, _: Path) -> Iterator[str]:
    """A bug that LLVM 19 has and 23 does not is one that somebody has thought worth fixing. LLVM 23 must be installed."""
    if "LLVM_19" not in os.environ:
        yield "skipped: LLVM_19 is not set"
        return
    with campaigns.workplace() as place:
        for seed in campaigns.SEEDS:
            for name, options in (("guided", ()), ("blind", ("--blind",))):
                bugs = bugs_in(on_llvm_19(programs, place, seed, *options))
                yield f"{name}, seed {seed}: {len(bugs)} directories, of which 23 has fixed {sum(map(is_fixed_in_23, bugs))}"


def refound(programs: Path, data: Path) -> Iterator[str]:
    if "LLVM_19" not in os.environ:
        yield "skipped: LLVM_19 is not set"
        return
    library = ("--libllvm", os.environ["LLVM_19"])
    sets: dict[str, dict[str, tuple[str, ...]]] = {
        "known-bugs": {row["file"]: ("--passes", row["passes"]) for row in labels.read_labels(data / "known-bugs") if "19" in row["releases"]},
        "known-crashes": {path.name: () for path in sorted((data / "known-crashes").glob("*.ll"))}}
    with campaigns.workplace() as place:
        for seed in campaigns.SEEDS:
            directory = on_llvm_19(programs, place, seed)
            found, merged = bugs_in(directory), place / f"llvm-19-{seed}-merged"
            causes.run(programs / "ubcorpus", "merge", directory / "bugs", "-o", merged, *library)
            campaigns_own = {path.name for path in (merged / "bugs").iterdir()}
            yield f"seed {seed}: {describe(found)}; {sum(bug['kind'] in ('crash', 'invalid') for bug in found)} are crashes or invalid output"
            for name, files in sets.items():
                known = {place / name / file: bug for file, options in files.items()
                         if (bug := causes.report(programs, data / name / file, place / name / file, *options, *library))}
                same_cause = sum(home in campaigns_own for home in causes.group(programs, list(known), merged, *library).values())
                same_function = sum(function_of(bug) in {function_of(other) for other in found} - {None} for bug in known.values())
                yield (f"  of {name}, refound with the same cause: {labels.share(same_cause, len(files))}; "
                       f"in the same function: {labels.share(same_function, len(files))}")


def back_ends(programs: Path, _: Path) -> Iterator[str]:
    by_id = {}
    with campaigns.workplace() as place:
        for target in TARGETS:
            stats = campaigns.fuzz(programs, place / target, campaigns.scaled(2400), "--seed", "1", "--llc", "llc-22", "--triple", target)
            by_id.update({bug["id"]: bug for bug in bugs_in(place / target)})
            yield (f"{target}: {describe(bugs_in(place / target))}; {stats['functions'] / stats['cpu_seconds']:.0f} functions a CPU second; "
                   f"{100 * stats['time']['llvm'] / stats['cpu_seconds']:.0f}% inside LLVM, "
                   f"which compiles {stats['functions'] / stats['time']['llvm']:.0f} a second")
    yield f"in all: {describe(list(by_id.values()))}"
