"""verdicts.py FILE...: does ubcheck give each pair the verdict that is written above it?

A line `; expect: VERDICT` applies to the next @src function. `not-correct` and `not-incorrect` also allow an undecided
verdict. A line `; try: ubcheck ...` gives the command for a file that is no plain pair; it is split, and no shell sees it.
"""
import json
import os
import re
import shlex
import subprocess
import sys

wrong = 0
for path in map(os.path.abspath, sys.argv[1:]):
    text = open(path).read()
    command = re.search(r"^; try: (ubcheck .*)", text, re.M)
    words = shlex.split(command[1]) if command else ["ubcheck", path]
    run = subprocess.run([*words, "--json"], capture_output=True, text=True, cwd=os.path.dirname(path), timeout=300)
    records = [json.loads(line) for line in run.stdout.splitlines()]
    expected = re.findall(r"^; expect: ([\w-]+)", text, re.M)
    expected *= len(records) if len(expected) == 1 else 1
    assert run.returncode != 2 and records and len(records) == len(expected), (path, len(records), len(expected), run.stderr)
    for wanted, record in zip(expected, records):
        verdict = record["verdict"]
        if verdict == wanted[len("not-"):] if wanted.startswith("not-") else verdict != wanted:
            print(f"{path}: @{record['function']} is {verdict} ({record['reason']}), but {wanted} is expected")
            wrong += 1
sys.exit(wrong > 0)
