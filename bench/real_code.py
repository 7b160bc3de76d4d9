"""How much of what clang and rustc emit is checked through -O2."""

import collections
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import labels

UNOPTIMIZED_IR = ["-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-w"]
CSMITH_HEADERS = "-I/usr/include/csmith"
OWN_FOLDERS = ("base", "ir")
CSMITH_PROGRAMS = 10


def csmith_program(seed: int, directory: Path, *options: str) -> Path:
    source = directory / f"csmith-{seed}.c"
    subprocess.run(["csmith", "--seed", str(seed), "-o", source, *options], cwd=directory, capture_output=True, check=True)
    return source


def to_ir(source: Path, directory: Path, *options: str) -> Path:
    result = directory / f"{source.stem}.ll"
    if source.suffix == ".rs":
        command = ["rustc", "--crate-type=lib", "--emit=llvm-ir", "-O", "-Cno-prepopulate-passes", "-Ccodegen-units=1"]
    else:
        command = ["clang++-22" if source.suffix == ".cpp" else "clang-22", *UNOPTIMIZED_IR, *options]
    subprocess.run([*command, source, "-o", result], check=True)
    return result


def modules(language: str, directory: Path) -> list[Path]:
    samples = labels.ROOT / "bench" / "samples"
    if language == "own C":
        headers = subprocess.check_output(["pkg-config", "--cflags", "glib-2.0"], text=True).split()
        sources = [path for folder in OWN_FOLDERS for path in sorted((labels.ROOT / folder).glob("*.c"))]
        return [to_ir(source, directory, f"-I{labels.ROOT}", "-D_GNU_SOURCE", *headers) for source in sources]
    if language == "csmith":
        return [to_ir(csmith_program(seed, directory), directory, CSMITH_HEADERS) for seed in range(1, 1 + CSMITH_PROGRAMS)]
    return [to_ir(source, directory) for source in sorted(samples.glob("*.cpp" if language == "C++" else "*.rs"))]


def measure(programs: Path, language: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        records = labels.ubcheck(programs, "-O2", "--timeout", "1", "-j", "2", *modules(language, Path(scratch)))
    verdicts = collections.Counter(record["verdict"] for record in records)
    answered = verdicts["correct"] + verdicts["incorrect"] + verdicts["bounded"]
    yield f"{language}: unsupported: {labels.share(verdicts['unsupported'], len(records))}; decided or bounded: {labels.share(answered, len(records))}"
    reasons = collections.Counter(
        f"{record['verdict']}: {re.sub(r'@[^ ,]+', '@', record['reason'] or '')[:70]}" for record in records if record["verdict"] in ("unsupported", "unknown")
    )
    yield from (f"  {count} {reason}" for reason, count in reasons.most_common(12))
    yield from (f"  incorrect: {Path(r['file']).stem}: @{r['function']}: {r.get('pass')}" for r in records if r["verdict"] == "incorrect")


def checked(programs: Path, _: Path) -> Iterator[str]:
    for language, needed in (("own C", "clang-22"), ("csmith", "csmith"), ("C++", "clang++-22"), ("Rust", "rustc")):
        yield from measure(programs, language) if shutil.which(needed) else [f"{language}: skipped, since there is no {needed}"]
