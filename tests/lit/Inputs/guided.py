"""Usage: guided.py CAMPAIGN OPT...  Checks that a campaign was guided by LLVM's own code.

OPT is the command that reads IR of the campaign's release.
"""

import json
import pathlib
import subprocess
import sys

campaign = pathlib.Path(sys.argv[1])
stats = json.loads((campaign / "stats.json").read_text())
entries = sorted((campaign / "corpus").iterdir())
assert stats["feedback"] == "blocks of LLVM" and stats["coverage"] > 2000, stats
assert stats["corpus"] == len(entries) > 50 and stats["mutants"] >= stats["guided"] > 0, stats
for entry in entries[:5]:
    subprocess.run([*sys.argv[2:], "-disable-output", entry], check=True)
