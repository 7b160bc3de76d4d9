"""Benchmarks of ubreduce. The peer is llvm-reduce-22, with a script that asks the alive-tv that ALIVE_TV names."""

import json
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import labels

TOKEN = re.compile(r'"[^"]*"|-?\d\.\d+e[-+]\d+|[-%@!#$.\w]+|\S')
# Counts its calls. It also respells what LLVM 22 prints, without which the older releases could read little of it.
COUNTING_TEST = r"""#!/bin/bash
echo >> "$CALLS"
perl -pe 's/ nocreateundeforpoison//; s/captures\(none\)/nocapture/g; 1 while s/.*<(\d+) x .*?\Ksplat \((.*?)\)/"<" . join(", ", ($2) x $1) . ">"/e' \
    "${@: -1}" > "$CALLS.ll"
exec "${@:1:$#-1}" "$CALLS.ll"
"""


@dataclass
class Case:
    path: Path
    release: int
    passes: str


@dataclass
class Outcome:
    """One reduction. Tokens are counted without comments, and without the name of the source file."""

    instructions: int
    tokens: int
    cpu_seconds: float
    calls: int


def cases(data: Path) -> list[Case]:
    found = [Case(path, int(path.name[3:5]), "instcombine") for path in sorted((data / "reduce").glob("*.ll"))]
    for row in labels.read_labels(data / "known-bugs"):
        found.append(Case(data / "known-bugs" / row["file"], int(row["releases"].split(",")[-1]), row["passes"]))
    return found


def printed(path: Path) -> str:
    return re.sub(r"^source_filename.*|;.*", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)


def measure(command: list[str | Path], directory: Path) -> Outcome | None:
    """Runs a reducer, which is to write reduced.ll. None if it fails."""
    calls = directory / "calls"
    calls.write_bytes(b"")
    start = labels.children_cpu()
    run = subprocess.run(command, cwd=directory, env={**os.environ, "CALLS": str(calls)}, capture_output=True, check=False)
    seconds = labels.children_cpu() - start
    if run.returncode or not (directory / "reduced.ll").exists():
        return None
    text = printed(directory / "reduced.ll")
    return Outcome(len(re.findall(r"^  [%a-z]", text, re.MULTILINE)), len(TOKEN.findall(text)), seconds, calls.stat().st_size)


def by_script(reducer: str | Path, case: Case, data: Path) -> Outcome | None:
    with tempfile.TemporaryDirectory() as name:
        script = Path(name, "counting-test")
        script.write_text(COUNTING_TEST, encoding="utf-8")
        script.chmod(0o755)
        words = ("bash", (data / "baseline/miscompiled.sh").resolve(), case.release, case.passes)
        return measure([reducer, f"--test={script}", *(f"--test-arg={word}" for word in words), case.path.resolve()], Path(name))


def by_peer(case: Case, data: Path) -> Outcome | None:
    """The peer takes most of an hour in all, so PEER_RESULTS may name a directory that keeps its outcomes."""
    kept = Path(os.environ["PEER_RESULTS"], case.path.stem + ".json") if "PEER_RESULTS" in os.environ else None
    if kept and kept.exists():
        fields = json.loads(kept.read_text(encoding="utf-8"))
        return fields and Outcome(**fields)
    outcome = by_script("llvm-reduce-22", case, data)
    if kept:
        kept.write_text(json.dumps(outcome and asdict(outcome)), encoding="utf-8")
    return outcome


def by_oracle(programs: Path, case: Case, directory: Path, *options: str) -> Outcome | None:
    return measure([programs.resolve() / "ubreduce", case.path.resolve(), "--opt", f"opt-{case.release}", *options], directory)


def passes_test(test: Path, release: int) -> bool:
    passes = re.findall(r"-passes='?([^' ]+)", test.read_text(encoding="utf-8"))[0]
    output = subprocess.run([f"opt-{release}", "-S", f"-passes={passes}", test], capture_output=True, check=False)
    return not output.returncode and not subprocess.run(["FileCheck-22", test], input=output.stdout, capture_output=True, check=False).returncode


def unaided(programs: Path, data: Path) -> Iterator[str]:
    """With only --opt: is the result still refuted, and does its test tell the buggy opt from a fixed one?"""
    reduced = refuted = telling = fixed = passing = 0
    texts = set()
    for case in cases(data):
        with tempfile.TemporaryDirectory() as name:
            if not by_oracle(programs, case, Path(name), "--report", "report"):
                yield f"  {case.path.name}: not reduced"
                continue
            bug = json.loads(Path(name, "report/bug.json").read_text(encoding="utf-8"))
            target = [word for key in ("triple", "mcpu") if bug[key] for word in (f"--{key}", bug[key])]
            verdicts = labels.ubcheck(programs, "--opt", f"opt-{case.release}", "--passes", bug["passes"], *target, Path(name, "reduced.ll"))
            reduced += 1
            refuted += any(record["verdict"] in ("incorrect", "opt-failed") for record in verdicts)
            telling += not passes_test(Path(name, "report/test.ll"), case.release)
            if any(version.startswith("22.") and state == "unaffected" for version, state in bug["releases"].items()):
                fixed += 1
                passing += passes_test(Path(name, "report/test.ll"), 22)
            if case.path.parent.name == "reduce":
                texts.add(printed(Path(name, "reduced.ll")))
    yield f"reduced: {labels.share(reduced, len(cases(data)))}; still failing: {refuted}"
    yield f"test.ll fails on the buggy opt: {telling} of {reduced}; passes on opt-22 where that is fixed: {passing} of {fixed}"
    yield f"the files of reduce/ end as {len(texts)} different texts"


def against_peer(programs: Path, data: Path) -> Iterator[str]:
    if "ALIVE_TV" not in os.environ:
        yield "skipped: ALIVE_TV is not set"
        return
    both = []
    for case in cases(data):
        with tempfile.TemporaryDirectory() as name:
            ours, theirs = by_oracle(programs, case, Path(name), "--passes", case.passes), by_peer(case, data)
        if ours and theirs:
            both.append((ours, theirs))
        if not (ours and theirs) or ours.instructions > theirs.instructions or ours.tokens >= theirs.tokens:
            yield f"  {case.path.name}: ours {ours}, the peer's {theirs}"
    yield f"more instructions than the peer: {sum(a.instructions > b.instructions for a, b in both)} of {len(both)}"
    yield f"fewer tokens: {labels.share(sum(a.tokens < b.tokens for a, b in both), len(both))}; as many: {sum(a.tokens == b.tokens for a, b in both)}"
    yield (f"median CPU: {statistics.median(a.cpu_seconds for a, _ in both):.2f} s against "
           f"{statistics.median(b.cpu_seconds for _, b in both):.1f} s; "
           f"median ratio {statistics.median(b.cpu_seconds / a.cpu_seconds for a, b in both):.0f}")


def with_script(programs: Path, data: Path) -> Iterator[str]:
    if "ALIVE_TV" not in os.environ:
        yield "skipped: ALIVE_TV is not set"
        return
    outcomes = [(by_script(programs.resolve() / "ubreduce", case, data), by_peer(case, data)) for case in cases(data)]
    both = [(ours, theirs) for ours, theirs in outcomes if ours and theirs]
    yield (f"median calls of the script, over {len(both)} files: {statistics.median(a.calls for a, _ in both)} against "
           f"{statistics.median(b.calls for _, b in both)}; fewer or as many on {sum(a.calls <= b.calls for a, b in both)}")
    yield f"more instructions than the peer: {sum(a.instructions > b.instructions for a, b in both)}"
    yield f"fewer tokens: {sum(a.tokens < b.tokens for a, b in both)}"


def large_module(instructions: int) -> str:
    """Functions of 20 instructions, each of which calls the one before; the one in the middle is miscompiled."""
    operations = ("add", "xor", "mul", "sub")
    functions = ["declare i32 @f0(i32, i32)\n"]
    for number in range(1, instructions // 20):
        body = "".join(f"  %v{i + 1} = {operations[i % 4]} i32 %v{i}, {'%y' if i % 2 else number + i}\n" for i in range(18))
        functions.append(f"define i32 @f{number}(i32 %v0, i32 %y) {{\n{body}"
                         f"  %r = call i32 @f{number - 1}(i32 %v18, i32 %y)\n  ret i32 %r\n}}\n")
    functions.insert(len(functions) // 2, (labels.ROOT / "corpus/bugs/instcombine-73adb4a6/reduced.ll").read_text(encoding="utf-8"))
    return "".join(functions)


def scaling(programs: Path, _: Path) -> Iterator[str]:
    ways = {"by the oracle": ["--passes", "instcombine"], "by a test": ["--test", "grep", "--test-arg", "call.*llvm.fshl"]}
    for way, options in ways.items():
        for instructions in (10000, 100000):
            with tempfile.TemporaryDirectory() as name:
                Path(name, "large.ll").write_text(large_module(instructions), encoding="utf-8")
                with subprocess.Popen([programs.resolve() / "ubreduce", "large.ll", *options], cwd=name, stdout=subprocess.DEVNULL) as process:
                    usage = os.wait4(process.pid, 0)[2]
                left = len(re.findall(r"^  [%a-z]", printed(Path(name, "reduced.ll")), re.MULTILINE))
            yield f"{way}, {instructions} instructions to {left}: {usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"


CRASHING_PLUGIN = """
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
using namespace llvm;
struct Fragile : PassInfoMixin<Fragile> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &) {
        for (Instruction &i : instructions(function))
            if (auto *inner = i.getOpcode() == Instruction::Xor ? dyn_cast<Instruction>(i.getOperand(1)) : nullptr)
                if (inner->getOpcode() == Instruction::LShr)
                    report_fatal_error("a shift under an xor");
        return PreservedAnalyses::all();
    }
};
extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "fragile", "1", [](PassBuilder &builder) {
        builder.registerPipelineParsingCallback([](StringRef name, FunctionPassManager &passes, auto) {
            if (name == "fragile")
                passes.addPass(Fragile());
            return name == "fragile";
        });
    }};
}
"""


def linked_module(directory: Path, instructions: int) -> Path:
    """ubhunt's own C, optimized and with debug information."""
    flags = subprocess.check_output(["pkg-config", "--cflags", "glib-2.0"], text=True).split()
    parts: list[Path] = []
    total = 0
    for source in sorted([*(labels.ROOT / "ir").glob("*.c"), *(labels.ROOT / "gen").glob("*.c")]):
        parts.append(directory / f"{len(parts)}.ll")
        subprocess.run(["clang-22", "-O1", "-g", "-w", "-D_GNU_SOURCE", f"-I{labels.ROOT}", *flags, "-S", "-emit-llvm", source, "-o", parts[-1]], check=True)
        total += len(re.findall(r"^  [%a-z]", parts[-1].read_text(encoding="utf-8"), re.MULTILINE))
        if total >= instructions:
            break
    subprocess.run(["llvm-link-22", "-S", *parts, "-o", directory / "linked.ll"], check=True)
    return directory / "linked.ll"


def large_crash(programs: Path, _: Path) -> Iterator[str]:
    """A plugin's pass crashes on one pattern. llvm-reduce gets a script that looks for its message."""
    with tempfile.TemporaryDirectory() as name:
        place = Path(name)
        module = linked_module(place, 25000)
        flags = subprocess.check_output(["llvm-config-22", "--cxxflags"], text=True).split()
        subprocess.run(["clang++-22", *flags, "-shared", "-fPIC", "-xc++", "-", "-o", place / "fragile.so"], input=CRASHING_PLUGIN, text=True, check=True)
        options = [f"-load-pass-plugin={place}/fragile.so", "-passes=fragile"]
        script = place / "crashes.sh"
        run = f"LLVM_DISABLE_SYMBOLIZATION=1 opt-22 -disable-output {' '.join(options)}"
        script.write_text(f'#!/bin/sh\n{run} "$1" 2>&1 | grep -q "a shift"\n', encoding="utf-8")
        script.chmod(0o755)
        commands: list[list[str | Path]] = [[programs.resolve() / "ubreduce", module, *options], ["llvm-reduce-22", module, "--test", script]]
        for command in commands:
            start = labels.children_cpu()
            subprocess.run(command, cwd=place, capture_output=True, check=True)
            left = len(re.findall(r"^  [%a-z]", printed(place / "reduced.ll"), re.MULTILINE))
            yield f"{Path(command[0]).name}: {left} instructions are left after {labels.children_cpu() - start:.1f} CPU s"
