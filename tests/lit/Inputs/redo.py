"""Usage: redo.py CAMPAIGN COUNT UBFUZZ_OPTIONS...

Kills a campaign's worker each time that it has worked for a moment, so that batches are redone. The count must come out exactly."""

import contextlib
import json
import os
import pathlib
import signal
import subprocess
import sys
import time

KILLS = 30
campaign, count = pathlib.Path(sys.argv[1]), int(sys.argv[2])
killed = set()
with subprocess.Popen(["ubfuzz", "-o", campaign, "--count", str(count), *sys.argv[3:]]) as process:
    while process.poll() is None and len(killed) < KILLS:
        with contextlib.suppress(OSError):
            for child in pathlib.Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
                name, _, rest = pathlib.Path(f"/proc/{child}/stat").read_text().partition(") ")
                ticks = sum(map(int, rest.split()[11:13]))
                if name.endswith("ubfuzz-worker") and ticks >= 0.12 * os.sysconf("SC_CLK_TCK"):
                    os.kill(int(child), signal.SIGKILL)
                    killed.add(child)
        time.sleep(0.01)
stats = json.loads((campaign / "stats.json").read_text())
assert process.returncode == 0 and stats["restarts"] and stats["functions"] == count, stats
