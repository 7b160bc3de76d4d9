"""Usage: lose_emulator.py removed|broken

Takes the emulator from a running campaign, and prints that campaign's exit code and last words."""

import os
import pathlib
import shutil
import subprocess
import sys

programs = pathlib.Path(sys.argv[1]).absolute()
programs.mkdir()
emulator = programs / "qemu-aarch64"
emulator.symlink_to(shutil.which("qemu-aarch64"))
command = [shutil.which("ubfuzz"), "-o", programs / "campaign", "--llc", shutil.which("llc"), "--triple", "aarch64",
           "--profile", "int", "--seed", "1", "--time", "100s"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env={**os.environ, "PATH": str(programs)}) as campaign:
    next(line for line in campaign.stderr if line.startswith("Fuzzing"))
    if sys.argv[1] == "broken":
        (programs / "false").symlink_to(shutil.which("false"))
        (programs / "false").replace(emulator)
    else:
        emulator.unlink()
    last = campaign.stderr.read().splitlines()[-1]
print(campaign.returncode, last)
