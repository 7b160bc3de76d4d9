"""ubrun against native code and lli, and ubreduce on programs whose output a planted fold changes."""

import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import labels
from real_code import CSMITH_HEADERS, csmith_program, to_ir

COMPARED_PROGRAMS = 300
PLANTED_FOLDS = ("extension", "comparison", "exclusive-or", "store", "across-functions")
CHANGED_PROGRAMS_FOR_EACH = 4
MOST_SEEDS = 150

# lli's interpreter has no intrinsics for lifetimes, so this has no local whose address is taken.
COUNTING = """
static unsigned table[256];
static unsigned step(unsigned state, unsigned index) { return table[(state ^ index) & 255] ^ (state >> 8); }
int main(void) {
    unsigned state = 1;
    for (unsigned index = 0; index < ROUNDS; index++)
        table[index & 255] += state = step(state, index) * 31 + 7;
    return state == 0;
}
"""


def output_of(command: Sequence[str | Path], seconds: float) -> tuple[int, str] | None:
    """None if it takes longer."""
    try:
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        return None
    return run.returncode, run.stdout + run.stderr


def optimized(module: Path, *options: str) -> Path:
    result = module.with_suffix(".optimized.ll")
    subprocess.run(["opt-22", *options, "-O2", "-S", module, "-o", result], check=True)
    return result


def native_output(module: Path) -> tuple[int, str] | None:
    """Some of csmith's programs never end."""
    binary = module.with_suffix(".bin")
    subprocess.run(["clang-22", "-w", "-O0", module, "-o", binary, "-lm"], check=True)
    return output_of([binary], 0.2)


def agreement(programs: Path, _: Path) -> Iterator[str]:
    compared, agreed, seed = 0, 0, 0
    while compared < COMPARED_PROGRAMS:
        seed += 1
        with tempfile.TemporaryDirectory() as scratch:
            module = to_ir(csmith_program(seed, Path(scratch)), Path(scratch), CSMITH_HEADERS)
            if not (expected := native_output(module)):
                continue
            outputs = [output_of([programs / "ubrun", path], 600) for path in (module, optimized(module))]
        compared += 1
        agreed += outputs == [expected, expected]
        for when, output in zip(("before", "after"), outputs):
            if output != expected:
                yield f"  seed {seed}, {when} -O2: {output and output[1][:200]}"
    yield f"ubrun prints what the native binary does, before and after -O2: {labels.share(agreed, compared)}"


def usage_of(command: Sequence[str | Path]) -> tuple[float, float]:
    """CPU seconds and megabytes."""
    with subprocess.Popen(command) as process:
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def speed(programs: Path, _: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "counting.c")
        source.write_text(COUNTING, encoding="utf-8")
        for rounds in (300_000, 3_000_000):
            module = to_ir(source, Path(scratch), f"-DROUNDS={rounds}", "-O0")
            ours, theirs = usage_of([programs / "ubrun", module]), usage_of(["lli-22", "-force-interpreter", module])
            yield f"{rounds} rounds: ubrun {ours[0]:.2f} s and {ours[1]:.0f} MB; lli {theirs[0]:.2f} s, which is {theirs[0] / ours[0]:.1f} times that"


def build_plugin(directory: Path) -> Path:
    plugin = directory / "planted.so"
    flags = subprocess.check_output(["llvm-config-22", "--cxxflags"], text=True).split()
    subprocess.run(["clang++-22", *flags, "-shared", "-fPIC", labels.ROOT / "bench/samples/planted.cpp", "-o", plugin], check=True)
    return plugin


def changed_programs(plugin: Path, directory: Path) -> Iterator[Path]:
    for seed in range(1, MOST_SEEDS):
        module = to_ir(csmith_program(seed, directory), directory, CSMITH_HEADERS)
        expected = native_output(module)
        if expected and native_output(optimized(module, f"-load-pass-plugin={plugin}")) != expected:
            yield module


def planted(programs: Path, _: Path) -> Iterator[str]:
    seconds, good = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        plugin = build_plugin(Path(scratch))
        for fold in PLANTED_FOLDS:
            os.environ["PLANTED"] = fold
            for _count, module in zip(range(CHANGED_PROGRAMS_FOR_EACH), changed_programs(plugin, Path(scratch))):
                start = labels.children_cpu()
                options = ["--passes", "O2", f"-load-pass-plugin={plugin}", "--time", "60s", "-o", f"{scratch}/reduced.ll"]
                _code, message = output_of([programs / "ubreduce", module, *options], 600) or (0, "")
                seconds.append(labels.children_cpu() - start)
                size = re.search(r"instructions to (\d+)", message)
                is_good = bool(size and int(size[1]) <= 12 and re.search(r"^\[Planted", message, re.MULTILINE))
                good += is_good
                yield f"  {fold}, {module.stem}: {seconds[-1]:.1f} s, {size and size[1]} instructions{'' if is_good else ': ' + message}"
    yield f"reduced to at most 12 instructions, with the right pass: {labels.share(good, len(seconds))}; median {statistics.median(seconds):.1f} CPU s"
