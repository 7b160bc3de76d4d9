"""Has ubreduce report a crash that needs a module full of lit's directives, and looks for them in the tests."""

import os
import pathlib
import re
import subprocess

MODULE = """@text = global [22 x i8] c"RUN: touch marker # hi"
define void @"XFAIL: *"() {
RUN:
  call void asm sideeffect "CHECK: never", ""()
  br label %REQUIRES
REQUIRES:
  ret void
}
"""
# It crashes only while all of that is there.
WRAPPER = """#!/bin/bash
[[ $1 == --version ]] && exec opt --version
input=$(opt -S)
if [[ $* == *dce* && $input == *'RUN: touch marker'*'XFAIL: *'*'RUN:'*'CHECK: never'*'REQUIRES:'* ]]; then
    printf 'LLVM ERROR: RUN: touch marker\\rRUN: touch marker CHECK-COUNT-2: x\\n' >&2
    kill -ABRT $$
fi
exec opt "$@" <<<"$input"
"""


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def directives(path):
    return re.findall(r"\b(?:RUN|XFAIL|REQUIRES|CHECK[-A-Z0-9]*):", pathlib.Path(path).read_text())


pathlib.Path("crash.ll").write_text(MODULE)
pathlib.Path("fragile-opt").write_text(WRAPPER)
os.chmod("fragile-opt", 0o755)
run("ubreduce", "crash.ll", "--opt", "./fragile-opt", "--passes", "dce", "--report", "bugs/one")
assert len(directives("bugs/one/reduced.ll")) == 6
assert directives("bugs/one/test.ll") == ["RUN:", "CHECK:"]
assert directives("bugs/one/upstream.ll") == ["RUN:"]
assert run("opt", "-S", "bugs/one/test.ll").split("\n")[2:] == run("opt", "-S", "bugs/one/reduced.ll").split("\n")[2:]

# A test that an earlier release wrote is mended as it is exported.
pathlib.Path("bugs/one/test.ll").write_text("; RUN: opt -S %s | FileCheck %s\n\n; CHECK: ModuleID\n" + MODULE.replace("CHECK", ""))
run("ubcorpus", "export", "bugs", "-o", "suite")
run("lit", "suite")
assert not list(pathlib.Path().rglob("marker"))
assert [word for word in directives(next(pathlib.Path("suite").glob("*.ll"))) if word != "REQUIRES:"] == ["RUN:", "CHECK:"]
