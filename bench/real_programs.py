"""ubreduce on real programs that a planted bug makes misbehave, and on programs that have only themselves to blame.

REAL_PROGRAMS names a directory with one directory for each program. That holds a compile_commands.json or a main.rs, and may hold a
file `options` with further arguments for ubreduce, such as --run-arg.
"""

import collections
import os
import re
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import campaigns
import causes
import labels
import planted
from campaigns import Record

BUGS_FOR_EACH = 7
MOST_PLANTS = 150
MOST_INSTRUCTIONS = 20
PASSES = "instcombine<no-verify-fixpoint>"
FILES_OF_LLVM = ("InstCombine", "InstructionSimplify", "ValueTracking")


@dataclass
class Outcome:
    seconds: float
    is_good: bool
    words: str


def main_file(program: Path) -> Path:
    return program / "main.rs" if (program / "main.rs").exists() else program / "compile_commands.json"


def reduce(programs: Path, program: Path, *options: str | Path) -> tuple[float, str]:
    own = shlex.split((program / "options").read_text(encoding="utf-8")) if (program / "options").exists() else []
    start = labels.children_cpu()
    run = subprocess.run([programs.resolve() / "ubreduce", main_file(program), "-o", "/dev/null", *own, *options],
                         cwd=program, capture_output=True, text=True, check=False)
    return labels.children_cpu() - start, run.stdout + run.stderr


def find_plants(programs: Path, place: Path) -> list[Record]:
    """Branches that break a few generated functions. Whether they break a program is seen only by building it."""
    part = planted.Part("InstCombine", PASSES, "int", FILES_OF_LLVM, MOST_PLANTS)
    return planted.find_plants(programs, part, place, 1)


def outcome_of(programs: Path, program: Path, plant: Record, opt: Path, report: Path) -> Outcome | None:
    """None unless the program is built, and then misbehaves."""
    with planted.patched(opt, plant):
        seconds, words = reduce(programs, program, "--opt", opt, "--time", "10m", "--no-c", "--report", report)
    if "once it is optimized" not in words:
        return None
    bug = campaigns.read(report / "bug.json") if (report / "bug.json").exists() else {}
    size = re.search(r"instructions to (\d+)", words)
    is_suspected = causes.short(plant["function"]) in [causes.short(suspect["function"]) for suspect in bug.get("suspects", [])]
    return Outcome(seconds, bool(size and int(size[1]) <= MOST_INSTRUCTIONS and is_suspected), words)


def with_planted_bugs(programs: Path, _: Path) -> Iterator[str]:
    if not (directory := os.environ.get("REAL_PROGRAMS")):
        yield "skipped: REAL_PROGRAMS names no directory"
        return
    outcomes: list[Outcome] = []
    with campaigns.workplace() as place:
        opt = planted.copy_of_llvm(programs, place)["opt"]
        plants = find_plants(programs, place)
        for program in sorted(path for path in Path(directory).resolve().iterdir() if main_file(path).exists()):
            wanted = len(outcomes) + BUGS_FOR_EACH
            while plants and len(outcomes) < wanted:
                plant = plants.pop(0)
                if outcome := outcome_of(programs, program, plant, opt, place / f"{program.name}-{plant['address']}"):
                    outcomes.append(outcome)
                    yield f"  {program.name}, {plant['function']}: {outcome.seconds:.0f} s{'' if outcome.is_good else ': ' + outcome.words}"
    good = sum(outcome.is_good for outcome in outcomes)
    yield f"reduced to at most {MOST_INSTRUCTIONS} instructions, with the planted function among the suspects: {labels.share(good, len(outcomes))}"
    yield f"median: {statistics.median(outcome.seconds for outcome in outcomes):.0f} CPU s"


def with_their_own_faults(programs: Path, _: Path) -> Iterator[str]:
    """An argument keeps each program from the interpreter."""
    answers: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as place:
        subprocess.run(["split-file-22", labels.ROOT / "bench/samples/undefined.txt", place], check=True)
        for source in sorted(Path(place).iterdir()):
            run = subprocess.run([programs.resolve() / "ubreduce", source, "--run-arg", "1", "-o", "/dev/null"], capture_output=True, text=True, check=False)
            words = run.stdout + run.stderr
            kinds = {"the program has undefined behaviour": "undefined", "so look for": "hinted at", "unconfirmed": "unconfirmed", "no failure": "no failure"}
            answer = next((kind for phrase, kind in kinds.items() if phrase in words), "LLVM blamed")
            answers[answer] += 1
            yield f"  {source.name}: {answer}"
    yield f"LLVM blamed: {labels.share(answers['LLVM blamed'], answers.total())} {dict(answers)}"
