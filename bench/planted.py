"""Bugs that are planted in a copy of LLVM, by forcing one branch for good. Their places are known, and nobody chose them."""

import contextlib
import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import campaigns
import causes
from campaigns import Record


@dataclass
class Part:
    """A part of LLVM, and how to make it work."""

    name: str
    passes: str
    profile: str
    files: tuple[str, ...]
    count: int
    options: tuple[str, ...] = ()


PARTS = [
    Part("InstCombine", "instcombine<no-verify-fixpoint>", "int", ("InstCombine",), 40),
    Part("InstCombine", "instcombine<no-verify-fixpoint>", "vector", ("InstCombine",), 16),
    Part("loop passes", "loop-mssa(indvars,licm,loop-rotate,loop-deletion)", "loop",
         ("IndVarSimplify", "SimplifyIndVar", "LICM", "LoopRotation", "LoopDeletion", "ScalarEvolution", "LoopUtils"), 16),
    Part("vectorizers", "slp-vectorizer", "bundles", ("SLPVectorizer",), 8, ("--opt-arg=-slp-threshold=-100",)),
    Part("vectorizers", "loop-vectorize", "arrays", ("LoopVectoriz", "VPlan", "IVDescriptors"), 8, ("--opt-arg=-force-vector-width=2",)),
    Part("x86 back end", "llc -O2 -mtriple=x86_64-pc-linux-gnu", "int", ("DAGCombiner", "X86ISelLowering", "TargetLowering"), 16),
]


def plants_that_break(programs: Path, part: Part, module: Path, seed: int) -> list[Record]:
    prefixes = [f"--in={prefix}" for prefix in part.files]
    command = [str(programs / "ubhunt-plant"), str(module), "--passes", part.passes, *prefixes, f"--count={part.count}", f"--seed={seed}"]
    return [json.loads(line) for line in subprocess.check_output([*command, *part.options], text=True).splitlines()]


def find_plants(programs: Path, part: Part, place: Path, seed: int) -> list[Record]:
    module = place / "module.ll"
    module.write_bytes(subprocess.check_output([programs / "ubgen", "--profile", part.profile, "--count", "150", "--seed", str(seed)]))
    return plants_that_break(programs, part, module, seed)


def forced(jump: bytes, is_taken: bool) -> bytes:
    """A conditional jump of two or six bytes, as a plain jump or as no-ops."""
    if jump[0] == 0x0F:
        return b"\x90\xe9" if is_taken else b"\x90" * 6
    return b"\xeb" if is_taken else b"\x90" * 2


@contextlib.contextmanager
def patched(program: Path, plant: Record) -> Iterator[None]:
    segments = subprocess.check_output(["llvm-readelf-22", "--segments", program], text=True)
    offset, start = (int(number, 16) for number in re.findall(r"LOAD +(\w+) (\w+) .* R E", segments)[0])

    def exchange(replace: bytes | None) -> bytes:
        with program.open("r+b") as file:
            file.seek(plant["address"] - start + offset)
            old = file.read(6)
            file.seek(plant["address"] - start + offset)
            file.write(replace or forced(old, plant["taken"]))
        return old

    original = exchange(None)
    try:
        yield
    finally:
        exchange(original)


def copy_of_llvm(programs: Path, place: Path) -> dict[str, Path]:
    """The index of LLVM's functions is found beside ubhunt, so the copies may lie anywhere."""
    copies = {"opt": place / "ubhunt-opt", "llc": place / "ubhunt-llc"}
    shutil.copy(programs / "ubhunt-opt", copies["opt"])
    copies["llc"].unlink(missing_ok=True)
    copies["llc"].hardlink_to(copies["opt"])
    return copies


def measure(programs: Path, _: Path) -> Iterator[str]:
    """Each bug is reported from two functions. The reports of two bugs are then merged, with both planted."""
    places: dict[str, list[tuple[Record, list[str]]]] = {part.name: [] for part in PARTS}
    groups: list[tuple[str, str]] = []
    with campaigns.workplace() as place:
        copies = copy_of_llvm(programs, place)
        for seed, part in enumerate(PARTS, 1):
            tool = "llc" if part.passes.startswith("llc") else "opt"
            options = (f"--{tool}", copies[tool])
            plants = find_plants(programs, part, place, seed)
            for first in range(0, len(plants), 2):
                pair = place / f"planted-{seed}-{first}"
                pair.mkdir(exist_ok=True)
                reports: dict[Path, str] = {}
                for number, plant in enumerate(plants[first:first + 2]):
                    for index, text in enumerate(plant["cases"]):
                        case = pair / f"{number}-{index}.ll"
                        case.write_text(text, encoding="utf-8")
                        with patched(copies[tool], plant):
                            bug = causes.report(programs, case, case.with_suffix(""), *options)
                        if bug:
                            reports[case.with_suffix("")] = f"{pair.name}: {plant['function']}"
                            places[part.name] += [(bug, [plant["function"]])] * (index == 0)
                with contextlib.ExitStack() as stack:
                    for plant in plants[first:first + 2]:
                        stack.enter_context(patched(copies[tool], plant))
                    homes = causes.group(programs, list(reports), pair / "merged", *options) if reports else {}
                groups += [(f"{pair.name}/{homes[path]}", cause) for path, cause in reports.items()]
    places["all"] = [bug for found in places.values() for bug in found]
    for name, found in places.items():
        yield f"{name}: {causes.describe_places(found)}"
    yield causes.describe_groups(groups)
