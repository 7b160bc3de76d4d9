"""Usage: interface.py CAMPAIGN [PINNED.json]

Collects the options of each command, and the keys of all the JSON that they write, with the type of each value.
CAMPAIGN must be fresh, and hold a miscompilation that opt-16 has. With PINNED.json, fails if any of that file's
options or keys is gone. Without it, prints such a file."""

import json
import pathlib
import re
import subprocess
import sys

# The keys of these objects are data, such as versions, rather than names that a script could rely on.
MAPS = {"hits_by_origin", "releases", "runs", "forms", "time_by_pipeline"}


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120).stdout


def keys(value, path=""):
    if isinstance(value, dict):
        for key, member in value.items():
            yield from keys(member, f"{path}.{'*' if path.rpartition('.')[2] in MAPS else key}")
    elif isinstance(value, list):
        for member in value:
            yield from keys(member, path + "[]")
    else:
        yield f"{path}: {type(value).__name__}"


def keys_of_lines(text):
    return keys([json.loads(line) for line in text.splitlines()])


campaign = pathlib.Path(sys.argv[1])
found = {command: re.findall(r"^  (-\S+(?: [A-Z/]+)?) ", output(command, "--help"), re.MULTILINE)
         for command in ("ubfuzz", "ubcheck", "ubreduce", "ubcorpus", "ubgen")}
for name in ("stats.json", "history.json", "forms.json"):
    found[name] = keys(json.loads((campaign / name).read_text()))
found["bug.json"] = keys([json.loads(path.read_text()) for path in campaign.glob("bugs/*/bug.json")])
found["ubcheck --json"] = keys_of_lines(output("ubcheck", "--json", "--opt=opt-16", "--passes=instcombine",
                                               pathlib.Path(__file__).with_name("seeds.ll")))
found["ubcorpus list --json"] = keys_of_lines(output("ubcorpus", "list", "--json", campaign))
found["ubcorpus check --json"] = keys_of_lines(output("ubcorpus", "check", "--json", "--opt=opt-16", campaign))
found = {name: sorted(set(items)) for name, items in found.items()}

if len(sys.argv) == 2:
    print(json.dumps(found, indent=1))
else:
    pinned = json.loads(pathlib.Path(sys.argv[2]).read_text())
    gone = [(name, item) for name, items in pinned.items() for item in items if item not in found[name]]
    assert not gone, gone
