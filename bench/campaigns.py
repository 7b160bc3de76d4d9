"""Campaigns: what more cores give, and what is found in an old release.

CAMPAIGNS may name a directory to keep them in; one that is there already is read and not run again. SCALE multiplies
their lengths, and SEEDS may list other seeds than 1, 2 and 3."""

import contextlib
import json
import os
import random
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SEEDS = [int(seed) for seed in os.environ.get("SEEDS", "1 2 3").split()]
SECONDS = 120
INTEGERS = ("--profile", "int", "--passes", "instcombine")
Record = dict[str, Any]


def scaled(seconds: float) -> float:
    return seconds * float(os.environ.get("SCALE", "1"))


@contextlib.contextmanager
def workplace() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as temporary:
        directory = Path(os.environ.get("CAMPAIGNS", temporary))
        directory.mkdir(parents=True, exist_ok=True)
        yield directory


def read(path: Path) -> Record:
    record: Record = json.loads(path.read_text(encoding="utf-8"))
    return record


def cpu_spent(directory: Path) -> float:
    return float(read(directory / "stats.json")["cpu_seconds"]) if (directory / "stats.json").exists() else 0


def worker_megabytes(supervisor: int) -> int:
    """The most that any of its workers has had resident."""
    most = 0
    for child in Path(f"/proc/{supervisor}/task/{supervisor}/children").read_text(encoding="utf-8").split():
        with contextlib.suppress(OSError):
            status = dict(line.split(":", 1) for line in Path(f"/proc/{child}/status").read_text(encoding="utf-8").splitlines())
            if status["Name"].strip() == "ubfuzz-worker":
                most = max(most, int(status.get("VmHWM", "0").split()[0]) // 1024)
    return most


def fuzz(programs: Path, directory: Path, cpu_seconds: float, *options: str) -> Record:
    """Interrupts the campaign when it has had its CPU time, reduction included. Gives its stats.json, and "worker_megabytes"."""
    peak_file, peak = directory.with_suffix(".peak"), 0
    if cpu_spent(directory) < cpu_seconds:
        command: list[str | Path] = [programs / "ubfuzz", "-o", directory, *options]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while cpu_spent(directory) < cpu_seconds:
                if process.poll() is not None:
                    raise SystemExit(f"ubfuzz ended with {process.returncode} in {directory}")
                peak = max(peak, worker_megabytes(process.pid))
                time.sleep(0.2)
            process.send_signal(signal.SIGINT)
        peak_file.write_text(str(peak), encoding="utf-8")
    return read(directory / "stats.json") | {"worker_megabytes": int(peak_file.read_text(encoding="utf-8"))}


def describe_bugs(directory: Path) -> str:
    bugs = [read(path) for path in directory.glob("bugs/[!.]*/bug.json")]
    plain = sum(bug["kind"] == "miscompile" and bug["needs_undef"] is False for bug in bugs)
    return f"{len(bugs)} bug directories, {plain} of them miscompilations that need no undef"


def time_share(stats: Record, *phases: str) -> str:
    return f"{100 * sum(stats['time'][phase] for phase in phases) / sum(stats['time'].values()):.1f}%"


def jobs(programs: Path, _: Path) -> Iterator[str]:
    """Needs two idle cores."""
    functions = []
    for count in ("1", "2"):
        with tempfile.TemporaryDirectory() as directory:
            command: list[str | Path] = [programs / "ubfuzz", "-o", directory, "--seed", "1", "-j", count, "--time", str(scaled(20)), *INTEGERS]
            subprocess.run(command, capture_output=True, check=True)
            functions.append(read(Path(directory, "stats.json"))["functions"])
    yield f"-j 1: {functions[0]} functions; -j 2: {functions[1]}, which is {functions[1] / functions[0]:.2f} times as many"


def backlog(programs: Path, _: Path) -> Iterator[str]:
    """Each campaign has the same CPU time, however many jobs share the machine's cores."""
    with workplace() as place:
        for count in ("1", "4", "16"):
            stats = fuzz(programs, place / f"backlog-{count}", scaled(SECONDS), "--seed", "1", "-j", count)
            yield f"-j {count}: {stats['bugs']} bugs; {stats['queued']} of {stats['failures']} failures wait"


def fuzz_old_release(programs: Path, place: Path) -> Record:
    return fuzz(programs, place / "opt-16", scaled(600), "--seed", "1", "--opt", "opt-16")


def old_release(programs: Path, _: Path) -> Iterator[str]:
    with workplace() as place:
        stats = fuzz_old_release(programs, place)
        yield f"{stats['functions']} functions in {stats['cpu_seconds']:.0f} CPU s; {describe_bugs(place / 'opt-16')}"
        yield (f"{stats['failures']} failures; recognising, screening and reducing duplicates took "
               f"{time_share(stats, 'recognising', 'screening', 'reducing_duplicates')} of the time")


def reduce(programs: Path, finding: Path, opt: str, passes: str) -> Record | None:
    """The bug that it reduces to, by the reducer and the grouping of a campaign."""
    report = finding.with_suffix(".bug")
    if not report.exists():
        subprocess.run([programs / "ubreduce", finding, "--opt", opt, "--passes", passes, "--report", report,
                        "-o", finding.with_suffix(".small")], capture_output=True, check=False)
    return read(report / "bug.json") if (report / "bug.json").exists() else None


def old_release_faults(programs: Path, _: Path) -> Iterator[str]:
    """Reduces afresh the crashes, hangs and invalid outputs of that campaign, given only --opt."""
    with workplace() as place, tempfile.TemporaryDirectory() as scratch:
        fuzz_old_release(programs, place)
        for path in sorted(place.glob("opt-16/bugs/[!.]*/bug.json")):
            bug, report = read(path), Path(scratch, path.parent.name)
            if bug["kind"] == "miscompile":
                continue
            subprocess.run([programs / "ubreduce", path.with_name("original.ll"), "--opt", "opt-16", "--report", report,
                            "-o", report.with_suffix(".ll")], capture_output=True, check=False)
            replay = subprocess.run([programs / "ubcorpus", "check", report, "--opt", "opt-16"], capture_output=True, check=False)
            outcome = f"{read(report / 'bug.json')['instructions']} instructions, and still fails" if replay.returncode == 1 else "LOST"
            yield f"{bug['id']} ({bug['kind']}): {outcome}"


def old_release_duplicates(programs: Path, _: Path) -> Iterator[str]:
    """What that campaign left in its queue, it took for duplicates. Reduces a sample, to see if they are."""
    with workplace() as place, tempfile.TemporaryDirectory() as scratch:
        campaign = place / "opt-16"
        fuzz_old_release(programs, place)
        waiting = sorted(campaign.glob("queue/[!.]*"))
        sample = [Path(shutil.copy(path, scratch)) for path in random.Random(1).sample(waiting, min(40, len(waiting)))]
        bugs = [reduce(programs, path, "opt-16", json.loads(path.read_text(encoding="utf-8").splitlines()[0][2:])["passes"])
                for path in sample]
        new = [bug for bug in bugs if bug and not (campaign / "bugs" / bug["id"]).exists()]
        yield f"of {len(sample)} sampled, {bugs.count(None)} did not reduce, and {len(new)} have a signature with no directory"
        yield from (f"  {bug['signature']}" for bug in new)
