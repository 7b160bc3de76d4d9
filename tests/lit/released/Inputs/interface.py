"""Usage: interface.py CAMPAIGN [PINNED.json]

Collects the options of each command, and the keys of all the JSON that they write, with the type of each value.
CAMPAIGN must be fresh, and hold a miscompilation. With PINNED.json, fails if any of that file's options or keys is
gone. Without it, prints such a file."""

import functools
import json
import pathlib
import re
import subprocess
import sys

# The keys of these objects are data, such as versions, rather than names that a script could rely on.
MAPS = {"hits_by_origin", "releases", "runs", "forms", "time_by_pipeline"}

inputs = pathlib.Path(__file__).parent
stored = inputs / "eb1aad2" / "campaign" / "bugs"
campaign = pathlib.Path(sys.argv[1])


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


def options(command):
    return re.findall(r"^  (-\S+(?: [A-Z/]+)?) ", output(command, "--help"), re.MULTILINE)


def keys_of_file(name):
    return keys(json.loads((campaign / name).read_text()))


def keys_of_bugs():
    return keys([json.loads(path.read_text()) for path in campaign.glob("bugs/*/bug.json")])


def keys_of_output(*command):
    return keys([json.loads(line) for line in output(*command, "--json").splitlines()])


commands = {
    "ubcheck --json": ["ubcheck", "--opt=opt-16", "--passes=instcombine", inputs / "seeds.ll"],
    "ubcheck --json, by a RUN line": ["ubcheck", "--show-pair", "--save-pairs=pairs",
                                      stored / "instcombine-cca3bbcd" / "reduced.ll"],
    "ubcheck --json --llc": ["ubcheck", "--llc=llc-22", stored / "x86-9573321a" / "reduced.ll"],
    "ubcorpus list --json": ["ubcorpus", "list", campaign],
    "ubcorpus check --json": ["ubcorpus", "check", "--opt=opt-16", campaign],
}
collectors = {name: functools.partial(options, name)
              for name in ("ubfuzz", "ubcheck", "ubreduce", "ubcorpus", "ubgen", "ubrun")}
collectors |= {name: functools.partial(keys_of_file, name) for name in ("stats.json", "history.json", "forms.json")}
collectors |= {name: functools.partial(keys_of_output, *command) for name, command in commands.items()}
collectors["bug.json"] = keys_of_bugs

if len(sys.argv) == 2:
    print(json.dumps({name: sorted(set(collect())) for name, collect in collectors.items()}, indent=1))
else:
    pinned = json.loads(pathlib.Path(sys.argv[2]).read_text())
    gone = [(name, item) for name, items in pinned.items() for item in set(items) - set(collectors[name]())]
    assert not gone, gone
