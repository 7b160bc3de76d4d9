"""ubfuzz beside its peers, in equal CPU time. QUICK_FUZZ may name Alive2's quick-fuzz.

What a peer finds goes through ubreduce, so that it is reduced and grouped as a campaign would. That time is not charged
to the peer, though ubfuzz pays for its own."""

import collections
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import campaigns
import labels
from campaigns import INTEGERS, SECONDS, SEEDS, Record

CHECKPOINTS = (0.125, 0.25, 0.5, 1.0)
FUNCTIONS_TO_A_PROCESS = 20


@dataclass
class Run:
    """One tool with one seed."""

    speed: float
    in_llvm: float | None
    failures: int
    discoveries: list[float]  # the CPU second at which each distinct bug first showed
    megabytes: int | None = None


def run_ubfuzz(programs: Path, directory: Path, seconds: float, *options: str) -> Run:
    stats = campaigns.fuzz(programs, directory, seconds, *options)
    history = campaigns.read(directory / "history.json")
    discoveries: list[float] = []
    for row in history["rows"]:
        figures = dict(zip(history["columns"], row))
        discoveries += [figures["cpu_seconds"]] * (figures["bugs"] - len(discoveries))
    return Run(stats["functions"] / stats["cpu_seconds"], stats["time"]["llvm"] / stats["cpu_seconds"], stats["failures"],
               discoveries, stats["worker_megabytes"])


def naive(data: Path, release: int, seconds: float, seed: int, directory: Path) -> Record:
    """Its children are `opt`, so their time is that inside LLVM. A finding's file tells when it was made."""
    program = directory / "naivefuzz"
    subprocess.run(["clang-22", "-O2", "-w", data / "baseline" / "naivefuzz.c", "-o", program], check=True)
    start = time.time()
    with subprocess.Popen([program, str(release), str(seconds), str(seed), directory], stdout=subprocess.PIPE, text=True) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        ticks = [int(field) for field in Path(f"/proc/{process.pid}/stat").read_text(encoding="utf-8").split()[13:17]]
        summary = process.communicate()[0]
    elapsed = time.time() - start
    return {"speed": float(re.findall(r"(\d+) functions a CPU second", summary)[0]), "in_llvm": sum(ticks[2:]) / sum(ticks),
            "findings": {path.name: seconds * (path.stat().st_mtime - start) / elapsed for path in directory.glob("*.ll")}}


def quick_fuzz(program: str, seconds: float, seed: int, directory: Path) -> Record:
    """A short time-out for the solver makes it many times faster than its default does."""
    start, functions, findings = labels.children_cpu(), 0, {}
    while labels.children_cpu() - start < seconds:
        command = [program, "--passes=instcombine<no-verify-fixpoint>", "--smt-to=500", "--quiet", "--save-ir",
                   f"--num-reps={FUNCTIONS_TO_A_PROCESS}", f"--seed={1000000 * seed + functions}"]
        with tempfile.TemporaryDirectory(dir=directory) as scratch:
            output = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False).stdout
            for part in output.split("saving IR as '")[1:]:
                functions += 1
                if "doesn't verify" in part:
                    Path(scratch, part.split("'")[0]).rename(directory / f"{functions}.bc")
                    findings[f"{functions}.bc"] = labels.children_cpu() - start
        if not functions:
            raise SystemExit(f"{program} checked nothing: {output}")
    return {"speed": functions / (labels.children_cpu() - start), "in_llvm": None, "findings": findings}


def bug_of(programs: Path, finding: Path, release: int, by_text: dict[str, str | None]) -> str | None:
    """The ID that a campaign would give it. Many findings reduce to one text, which needs only one report."""
    reduced = finding.with_suffix(".reduced")
    if not reduced.exists():
        subprocess.run([programs / "ubreduce", finding, "--opt", f"opt-{release}", "--passes", "instcombine", "-o", reduced],
                       capture_output=True, check=False)
    text = reduced.read_text(encoding="utf-8") if reduced.exists() else ""
    if text not in by_text:
        bug = campaigns.reduce(programs, reduced, f"opt-{release}", "instcombine") if text else None
        by_text[text] = bug["id"] if bug else None
    return by_text[text]


def run_peer(programs: Path, directory: Path, release: int, hunt: Callable[[Path], Record]) -> Run:
    if not (directory / "run.json").exists():
        directory.mkdir(exist_ok=True)
        (directory / "run.json").write_text(json.dumps(hunt(directory)), encoding="utf-8")
    record = campaigns.read(directory / "run.json")
    by_text: dict[str, str | None] = {}
    discoveries: dict[str, float] = {}
    for name, second in sorted(record["findings"].items(), key=lambda finding: float(finding[1])):
        if bug := bug_of(programs, directory / name, release, by_text):
            discoveries.setdefault(bug, second)
    return Run(record["speed"], record["in_llvm"], len(record["findings"]), list(discoveries.values()))


def describe(name: str, runs: list[Run], seconds: float) -> Iterator[str]:
    yield f"{name}: median {statistics.median(run.speed for run in runs):.0f} functions a CPU second"
    for run in runs:
        # A run ends a little after its time, and what it had by then counts.
        counts = [sum(second <= part * seconds or part == 1 for second in run.discoveries) for part in CHECKPOINTS]
        over_time = ", ".join(f"{count} by {part * seconds:.0f} s" for count, part in zip(counts, CHECKPOINTS))
        in_llvm = "" if run.in_llvm is None else f", {100 * run.in_llvm:.1f}% inside LLVM"
        memory = "" if run.megabytes is None else f", a worker of {run.megabytes} MB"
        yield f"  {run.speed:.0f} a second{in_llvm}{memory}; {run.failures} failures; distinct: {over_time}"


def run_naive(programs: Path, data: Path, place: Path, release: int, seconds: float, seed: int) -> Run:
    return run_peer(programs, place / f"naive-{release}-{seed}", release, lambda directory: naive(data, release, seconds, seed, directory))


def run_quick_fuzz(programs: Path, program: str, place: Path, seconds: float, seed: int) -> Run:
    return run_peer(programs, place / f"quick-fuzz-{seed}", 22, lambda directory: quick_fuzz(program, seconds, seed, directory))


def side_by_side(programs: Path, data: Path) -> Iterator[str]:
    """The tools take turns, so that a machine whose speed drifts is as fast for each."""
    seconds = campaigns.scaled(SECONDS)
    runs: dict[str, list[Run]] = collections.defaultdict(list)
    with campaigns.workplace() as place:
        for seed in SEEDS:
            runs["naivefuzz"].append(run_naive(programs, data, place, 22, seconds, seed))
            for stem, options in (("integers", INTEGERS), ("guided", ())):
                run = run_ubfuzz(programs, place / f"{stem}-{seed}", seconds, "--seed", str(seed), *options)
                runs[" ".join(("ubfuzz", *options))].append(run)
            if program := os.environ.get("QUICK_FUZZ"):
                runs["quick-fuzz"].append(run_quick_fuzz(programs, program, place, seconds, seed))
    for name, own in runs.items():
        yield from describe(name, own, seconds)


def old_release_naive(programs: Path, data: Path) -> Iterator[str]:
    seconds = campaigns.scaled(600)
    with campaigns.workplace() as place:
        yield from describe("naivefuzz", [run_naive(programs, data, place, 16, seconds, 1)], seconds)
