"""Usage: kill.py CAMPAIGN KILLS SECONDS UBFUZZ_OPTIONS...

Kills a campaign's processes at random moments, some SECONDS apart, and then interrupts it. No bug may be lost, no file
broken, no batch given out twice, and no process left. It must run with the faulty LLVM, which logs the batches."""

import json
import os
import pathlib
import random
import signal
import subprocess
import sys
import time

campaign, kills, seconds = pathlib.Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])
command = ["ubfuzz", "-o", str(campaign), *sys.argv[4:]]
chance = random.Random(1)
log = campaign.with_suffix(".batches")
os.environ["MOCK_LOG"] = str(log)
supervisors = set()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def children(pid):
    try:
        return [int(word) for word in pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    except OSError:
        return []


def is_alive(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def start():
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    supervisors.add(process.pid)
    wait_until(lambda: process.poll() is not None or (children(process.pid) and (campaign / "stats.json").exists()))
    assert process.poll() is None
    return process


def whole_bugs():
    for path in campaign.glob("*.json"):
        assert json.loads(path.read_text())["format"] == 1
    for path in campaign.glob("corpus/[!.]*"):
        assert path.read_text().rstrip().splitlines()[-1].startswith(("}", "declare", "!")), path
    bugs = set(campaign.glob("bugs/[!.]*"))
    for bug in bugs:
        assert json.loads((bug / "bug.json").read_text())["hits"] > 0
        assert all((bug / name).stat().st_size for name in ("original.ll", "reduced.ll", "test.ll", "report.md"))
    return bugs


def workers_by_batch():
    """A batch that is redone runs in a worker's child, and does not count."""
    workers = {}
    for parent, process, batch in map(str.split, log.read_text().splitlines()):
        if int(parent) in supervisors:
            workers.setdefault(batch, set()).add(process)
    return workers


supervisor = start()
found = set()
for number in range(kills):
    time.sleep(chance.uniform(0.3, 1.7) * seconds)
    assert supervisor.poll() is None
    workers = children(supervisor.pid)
    if number % 3 == 2:
        supervisor.kill()
        supervisor.wait()
        supervisor = start()
        wait_until(lambda: not any(map(is_alive, workers)))  # a process lets go of the lock before it has quite ended
    elif workers:
        try:
            os.kill(chance.choice(workers), signal.SIGKILL)
        except ProcessLookupError:
            pass
    now = whole_bugs()
    assert found <= now
    found = now

second = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
assert second.returncode == 2 and "another campaign is running" in second.stderr, second
wait_until(whole_bugs)
workers = children(supervisor.pid)
supervisor.send_signal(signal.SIGINT)
assert supervisor.wait(timeout=120) == 0 and not any(map(is_alive, workers))
assert found <= whole_bugs() and not list(campaign.rglob(".*")) and not list(campaign.glob("incidents/*"))
assert workers_by_batch() and all(len(workers) == 1 for workers in workers_by_batch().values())
print(f"{kills} kills; {len(whole_bugs())} bugs, none lost, and no file broken")
