"""Usage: peak.py MEGABYTES COMMAND...

Runs a campaign, and fails if it had no worker, or one that held more than so much memory."""

import contextlib
import pathlib
import re
import subprocess
import sys
import time

peak = 0
with subprocess.Popen(sys.argv[2:]) as process:
    while process.poll() is None:
        with contextlib.suppress(OSError):
            for child in pathlib.Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
                found = re.search(r"^Name:\tubfuzz-worker$.*^VmHWM:\s*(\d+)", pathlib.Path(f"/proc/{child}/status").read_text(), re.M | re.S)
                peak = max(peak, int(found[1]) // 1024 if found else 0)
        time.sleep(0.01)
assert process.returncode == 0 and 0 < peak <= int(sys.argv[1]), peak
