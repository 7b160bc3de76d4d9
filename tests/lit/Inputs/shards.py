"""Usage: shards.py MERGED SHARD...  Checks that the shards had different cases, and that the merge has all of theirs."""

import json
import pathlib
import sys

merged, *shards = map(pathlib.Path, sys.argv[1:])


def bugs(directory):
    return [json.loads(path.read_text()) for path in directory.glob("bugs/*/bug.json")]


def functions(directory):
    return json.loads((directory / "stats.json").read_text())["functions"]


for number, shard in enumerate(shards, 1):
    assert {bug["case"] % len(shards) for bug in bugs(shard)} == {number % len(shards)}
assert functions(merged) == sum(map(functions, shards))
assert sum(bug["hits"] for bug in bugs(merged)) == sum(bug["hits"] for shard in shards for bug in bugs(shard))
