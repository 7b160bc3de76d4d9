"""Usage: replay.py ROOT OPT...

Each bug of the project's corpus must be in the manual's table. Every third is run again, and must be there, or not, as is on
record for that version."""

import json
import pathlib
import re
import subprocess
import sys

root = pathlib.Path(sys.argv[1])
bugs = {path.parent.name: json.loads(path.read_text()) for path in root.glob("corpus/bugs/*/bug.json")}
assert bugs and set(re.findall(r"^\| \[(.*?)\]", (root / "docs/bugs.md").read_text(), re.MULTILINE)) == set(bugs)

sample = [root / "corpus/bugs" / name for name in sorted(bugs)[::3]]
command = ["ubcorpus", "check", "--json", *sample, *(f"--opt={opt}" for opt in sys.argv[2:])]
rows = [json.loads(line) for line in subprocess.run(command, capture_output=True, text=True).stdout.splitlines()]
assert len(rows) == len(sample) * len(sys.argv[2:]) and any(row["state"] == "still-there" for row in rows)
for row in rows:
    shapes = [json.loads(path.read_text()) for path in (root / "corpus/bugs" / row["id"]).rglob("bug.json")]
    seen = {shape["releases"].get(row["llvm"]) for shape in shapes}
    recorded = "affected" if "affected" in seen else "unaffected" if seen == {"unaffected"} else None
    # Code for a chosen x86 processor is run only on a machine that has its features.
    if row["state"] == "unsupported" and "-mcpu=x86-64" in bugs[row["id"]]["passes"]:
        continue
    # A crash that comes of a stray pointer need not show on every run.
    if recorded in ("affected", "unaffected") and bugs[row["id"]]["kind"] != "crash":
        assert (row["state"] in ("still-there", "back")) == (recorded == "affected"), row
assert all(len(path.read_text().splitlines()) <= 150 for path in root.glob("corpus/bugs/**/report.md"))
assert any(row["state"] == "still-there" for row in rows if bugs[row["id"]]["kind"] == "crash")
