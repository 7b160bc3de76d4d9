"""Checks Ctrl-Z, an opt that is replaced, a wrapper's children, and closed standard streams, in the working directory."""

import os
import pathlib
import signal
import subprocess
import time


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def state(process):
    try:
        return pathlib.Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()[0]
    except (FileNotFoundError, ProcessLookupError):
        return "Z"


def children(process):
    return pathlib.Path(f"/proc/{process}/task/{process}/children").read_text().split()


def script(name, body):
    pathlib.Path(name).write_text(f"#!/bin/sh\n{body}\n")
    os.chmod(name, 0o755)


script("wrapper", 'exec opt "$@"')
campaign = subprocess.Popen(["ubfuzz", "-o", "stopped", "--opt", "./wrapper", "--passes", "dce", "--time", "100"],
                            process_group=0, stderr=subprocess.PIPE, text=True)
assert "Fuzzing" in campaign.stderr.readline()
campaign.send_signal(signal.SIGTSTP)
wait_until(lambda: state(campaign.pid) == "T")
workers = children(campaign.pid)
wait_until(lambda: workers and all(state(worker) == "T" for worker in workers))
campaign.send_signal(signal.SIGCONT)
wait_until(lambda: all(state(worker) != "T" for worker in workers))
script("rebuilt", 'exec opt "$@" # again')
os.rename("rebuilt", "wrapper")
assert "was rebuilt" in campaign.communicate(timeout=60)[1] and campaign.returncode == 2

script("parent", 'case "$*" in *dce*) sleep 100 & echo $! > child.new; mv child.new child; wait;; esac; exec opt "$@"')
pathlib.Path("plain.ll").write_text("define void @f() {\n  ret void\n}\n")
check = subprocess.Popen(["ubcheck", "--opt", "./parent", "--passes", "dce", "plain.ll"])
wait_until(lambda: os.path.exists("child"))
check.kill()
wait_until(lambda: state(pathlib.Path("child").read_text().strip()) == "Z")

subprocess.run(["ubcheck", "--opt", "opt", "--passes", "dce", "plain.ll"], preexec_fn=lambda: os.closerange(0, 2), check=True)
