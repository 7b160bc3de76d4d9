"""Prints the figures in docs/benchmarks.md. ALIVE_TV may name Alive2's alive-tv, to be run side by side."""

import argparse
import collections
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import campaigns
import causes
import hunting
import labels
import peers
import planted
import planted_search
import real_code
import real_programs
import reduction
import whole_programs

Benchmark = Callable[[Path, Path], Iterator[str]]


def pairs(programs: Path, data: Path) -> Iterator[str]:
    ours = labels.score(programs, data, "pairs")
    yield from ours.lines
    if peer := os.environ.get("ALIVE_TV"):
        start = labels.children_cpu()
        for path in sorted((data / "pairs").glob("*.ll")):
            subprocess.run([peer, "--smt-to=2000", path], capture_output=True, check=False)
        theirs = labels.children_cpu() - start
        yield f"alive-tv's CPU time: {theirs:.1f} s, which is {theirs / ours.cpu_seconds:.1f} times ours"


def pairs_without_undef(programs: Path, data: Path) -> Iterator[str]:
    yield from labels.score_pairs(programs, data / "pairs", "verdict_no_undef_input", ("--disable-undef-input",)).lines


def alive2_suite(programs: Path, data: Path) -> Iterator[str]:
    yield from labels.score(programs, data, "alive2-suite").lines


def known_bugs(programs: Path, data: Path) -> Iterator[str]:
    yield from labels.score(programs, data, "known-bugs").lines


def power(programs: Path, data: Path) -> Iterator[str]:
    """How many of the wrong pairs the evaluator refutes in the one round that a campaign gives it."""
    wrong = {row["file"] for row in labels.read_labels(data / "pairs") if row["verdict"] == "incorrect"}
    found = {Path(record["file"]).name for record in labels.ubcheck(programs, "--quick", data / "pairs") if record["verdict"] == "incorrect"}
    yield f"pairs: {labels.share(len(wrong & found), len(wrong))}; missed: {' '.join(sorted(wrong - found))}"
    yield from labels.score_known_bugs(programs, data / "known-bugs", ("--quick",)).lines


def function_texts(path: Path, passes: str) -> dict[str, str]:
    """Each function as opt prints it, without comments or the numbers of attribute groups and metadata."""
    passes = passes.replace("instcombine", "instcombine<no-verify-fixpoint>")
    text = subprocess.run(["opt-22", "-S", f"-passes={passes}", path], capture_output=True, text=True, check=False).stdout
    found = re.finditer(r'^define [^@]*@"?([^("]+)"?\(.*?^}', text, re.MULTILINE | re.DOTALL)
    return {match[1]: re.sub(r" *;.*|(?<=[#!])\d+", "", match[0]) for match in found}


def llvm_tests(programs: Path, data: Path) -> Iterator[str]:
    counts: collections.Counter[str] = collections.Counter()
    for path in sorted((data / "llvm-tests").glob("*.ll")):
        passes = re.findall(r"-passes='([^']*)'", path.read_text(encoding="utf-8"))[0]
        before, after = function_texts(path, "verify"), function_texts(path, passes)
        for record in labels.ubcheck(programs, "--opt", "opt-22", "--passes", passes, "--timeout", "2", path):
            if before.get(record["function"]) == after.get(record["function"]):
                continue
            counts[record["verdict"]] += 1
            if record["verdict"] not in ("correct", "bounded"):
                yield f"  {path.name}: {record['verdict']}: {record['reason']}"
    answered = counts["correct"] + counts["incorrect"] + counts["bounded"]
    yield f"changed functions decided or bounded: {labels.share(answered, counts.total())} {dict(counts)}"


def chain(name: str, length: int, last: int) -> str:
    operations = ("add", "xor", "mul", "sub")
    body = "".join(f"  %v{i + 1} = {operations[i % 4]} i32 %v{i}, {'%y' if i % 2 else 2 * i + 1}\n" for i in range(length))
    return f"define i32 @{name}(i32 noundef %v0, i32 noundef %y) {{\n{body}  %r = xor i32 %v{length}, {last}\n  ret i32 %r\n}}\n"


def scaling(programs: Path, _: Path) -> Iterator[str]:
    """A pair that the evaluator refutes, so the time is that of import, evaluation and the explanation."""
    base: tuple[float, int] | None = None
    with tempfile.TemporaryDirectory() as directory:
        for length in (1, 1000, 10000, 100000):
            path = Path(directory, "pair.ll")
            path.write_text(chain("src", length, 1) + chain("tgt", length, 2), encoding="utf-8")
            with subprocess.Popen([programs / "ubcheck", path], stdout=subprocess.DEVNULL) as process:
                usage = os.wait4(process.pid, 0)[2]
            seconds, kilobytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss
            base = base or (seconds, kilobytes)
            if length > 1:
                yield f"{length} instructions: {seconds - base[0]:.3f} s and {(kilobytes - base[1]) / 1024:.0f} MB more than 1"


BENCHMARKS: dict[str, tuple[Benchmark, str | None]] = {
    "pairs": (pairs, "pairs"),
    "pairs-without-undef": (pairs_without_undef, "pairs"),
    "alive2-suite": (alive2_suite, "alive2-suite"),
    "known-bugs": (known_bugs, "known-bugs"),
    "power": (power, "pairs"),
    "llvm-tests": (llvm_tests, "llvm-tests"),
    "real-code": (real_code.checked, None),
    "ubrun": (whole_programs.agreement, None),
    "ubrun-speed": (whole_programs.speed, None),
    "planted": (whole_programs.planted, None),
    "real-programs": (real_programs.with_planted_bugs, None),
    "undefined-programs": (real_programs.with_their_own_faults, None),
    "scaling": (scaling, None),
    "reduce": (reduction.unaided, "known-bugs"),
    "reduce-peer": (reduction.against_peer, "known-bugs"),
    "reduce-script": (reduction.with_script, "known-bugs"),
    "reduce-scaling": (reduction.scaling, None),
    "reduce-crash": (reduction.large_crash, None),
    "causes": (causes.labelled_cases, "causes"),
    "causes-cost": (causes.cost, "causes"),
    "causes-corpus": (causes.corpus, None),
    "causes-planted": (planted.measure, None),
    "causes-upstream": (causes.upstream_fixes, "known-bugs"),
    "ten-minutes": (hunting.ten_minutes, None),
    "reach": (hunting.reach, None),
    "focus": (hunting.focus, None),
    "fixed-since": (hunting.fixed_since, None),
    "planted-search": (planted_search.measure, "llvm-tests"),
    "refound": (hunting.refound, "known-bugs"),
    "back-ends": (hunting.back_ends, None),
    "jobs": (campaigns.jobs, None),
    "backlog": (campaigns.backlog, None),
    "old-release": (campaigns.old_release, None),
    "old-release-faults": (campaigns.old_release_faults, None),
    "old-release-duplicates": (campaigns.old_release_duplicates, None),
    "old-release-naive": (peers.old_release_naive, "baseline"),
    "peers": (peers.side_by_side, "baseline"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True)
    parser.add_argument("--data", type=Path, default=labels.ROOT.parent / "shared", help="the labelled sets")
    parser.add_argument("names", nargs="*", help=", ".join(BENCHMARKS))
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    for name in options.names or BENCHMARKS:
        benchmark, needed = BENCHMARKS[name]
        print(name, flush=True)
        missing = needed and not (options.data / needed).is_dir()
        for line in [f"skipped: there is no {options.data}/{needed}"] if missing else benchmark(options.bin, options.data):
            print(" ", line, flush=True)


if __name__ == "__main__":
    main()
