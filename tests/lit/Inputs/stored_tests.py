"""Usage: stored_tests.py BUGS VERSION

Runs the tests of each miscompilation that was stored for that version of opt. upstream.ll must pass, and test.ll must fail,
even once the values have other names."""

import json
import pathlib
import re
import shlex
import subprocess
import sys


def passes(test, renamed):
    command = shlex.split(re.search(r"; RUN: (opt .*?) (< )?%s", test.read_text())[1])
    output = subprocess.run([*command, test], capture_output=True, text=True, check=True).stdout
    if renamed:
        output = re.sub(r"%([\w.]+)", r"%other.\1", output)
    return subprocess.run(["FileCheck", test], input=output, capture_output=True, text=True, check=False).returncode == 0


records = {path.parent: json.loads(path.read_text()) for path in pathlib.Path(sys.argv[1]).rglob("bug.json")}
bugs = [bug for bug, record in records.items() if (record["kind"], record["tool"], record["llvm"]) == ("miscompile", "opt", sys.argv[2])]
wrong = [bug for bug in bugs if not passes(bug / "upstream.ll", False) or passes(bug / "test.ll", True)]
assert bugs and not wrong, wrong
