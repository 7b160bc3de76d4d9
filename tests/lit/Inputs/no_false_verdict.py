"""no_false_verdict.py DIR LEAST: does no pair in the directory get the opposite of its `expect:` line?

At least LEAST of those that expect a definite verdict must get it.
"""
import json
import re
import subprocess
import sys

run = subprocess.run(["ubcheck", sys.argv[1], "--json", "--timeout", "5", "-j", "2"], capture_output=True, text=True)
assert run.returncode != 2, run.stderr
verdicts = {}
for record in map(json.loads, run.stdout.splitlines()):
    verdicts.setdefault(record["file"], set()).add(record["verdict"])
decided = 0
for path, found in verdicts.items():
    expected = re.search(r"expect: ([\w-]+)", open(path).read())[1]
    if expected in ("incorrect", "not-correct"):
        assert found - {"correct", "bounded"}, f"{path} is {found}"
    else:
        assert "incorrect" not in found, f"{path} is incorrect"
    decided += expected in found and (expected == "incorrect" or len(found) == 1)
assert decided >= int(sys.argv[2]), f"only {decided} are decided"
