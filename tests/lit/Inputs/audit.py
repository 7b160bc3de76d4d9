"""Usage: audit.py CAMPAIGN FUNCTIONS  Checks a campaign's directory, and that each report's command shows its bug."""

import json
import os
import pathlib
import re
import shlex
import subprocess
import sys

campaign = pathlib.Path(sys.argv[1])
stats = json.loads((campaign / "stats.json").read_text())
bugs = list((campaign / "bugs").glob("[!.]*"))
assert stats["functions"] == int(sys.argv[2]) and stats["cpu_seconds"] > 0, stats
assert stats["bugs"] == len(bugs) > 0 and stats["unsupported"] < stats["functions"] / 100, stats
assert stats["incidents"] == 0 and (campaign / "index.html").exists(), stats

mock = ["mock-opt"] if "MOCK_FAULT" in os.environ else []
for bug in bugs:
    record = json.loads((bug / "bug.json").read_text())
    assert {"format", "kind", "reason", "needs_undef", "passes", "llvm", "signature", "hits", "seed"} <= set(record)
    assert all((bug / name).exists() for name in ("original.ll", "reduced.ll", "test.ll"))
    if record["kind"] == "hang":
        continue
    command = re.search(r"```sh\n(.*)\n", (bug / "report.md").read_text())[1]
    run = subprocess.run([*mock, *shlex.split(command)[len(mock):]], cwd=bug, capture_output=True, check=False)
    assert (run.returncode == 0) == (record["kind"] == "miscompile"), bug
    if record["kind"] == "miscompile":
        check = ["ubcheck", "--llvm", record["llvm"].split(".")[0]]
        assert subprocess.run([*check, "reduced.ll", "-"], input=run.stdout, cwd=bug, check=False).returncode == 1, bug
        assert subprocess.run([*check, "pair.ll"], cwd=bug, check=False).returncode == 1, bug
