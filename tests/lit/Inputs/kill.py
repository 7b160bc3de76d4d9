"""Usage: kill.py CAMPAIGN KILLS SECONDS UBFUZZ_OPTIONS...

Kills a campaign's processes at random moments, some SECONDS apart, and then interrupts it. No bug may be lost, no file
broken, no case number used twice, and no process left."""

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
    while not children(process.pid) or not (campaign / "stats.json").exists():
        assert process.poll() is None
        time.sleep(0.05)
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


def next_case():
    return json.loads((campaign / "stats.json").read_text())["next_case"]


supervisor = start()
found = set()
for number in range(kills):
    time.sleep(chance.uniform(0.3, 1.7) * seconds)
    assert supervisor.poll() is None
    crew = children(supervisor.pid)
    if number % 3 == 2:
        supervisor.kill()
        supervisor.wait()
        claimed = next_case()
        supervisor = start()
        assert next_case() >= claimed
        patience = time.monotonic() + 5  # a process lets go of the lock before it has quite ended
        while any(map(is_alive, crew)):
            assert time.monotonic() < patience
            time.sleep(0.05)
    elif crew:
        try:
            os.kill(chance.choice(crew), signal.SIGKILL)
        except ProcessLookupError:
            pass
    now = whole_bugs()
    assert found <= now
    found = now

second = subprocess.run(command, capture_output=True, text=True, check=False)
assert second.returncode == 2 and "another campaign is running" in second.stderr, second
while not whole_bugs():
    time.sleep(0.5)
crew = children(supervisor.pid)
supervisor.send_signal(signal.SIGINT)
assert supervisor.wait(timeout=10) == 0 and not any(map(is_alive, crew))
assert found <= whole_bugs() and not list(campaign.rglob(".*")) and not list(campaign.glob("incidents/*"))
print(f"{kills} kills; {len(whole_bugs())} bugs, none lost, and no file broken")
