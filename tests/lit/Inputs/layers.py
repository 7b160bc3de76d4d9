"""layers.py ROOT: does each folder include only from those above it, and are the folders of compiler/ free of cycles?"""
import collections
import graphlib
import pathlib
import re
import sys

LAYERS = "base ir compiler gen oracle triage reduce report workflow fuzz tools".split()
root = pathlib.Path(sys.argv[1])
uses = collections.defaultdict(set)
for layer in LAYERS:
    for path in (root / layer).rglob("*.[ch]"):
        for header in re.findall(r'^#include "(\w+/.*)"', path.read_text(), re.MULTILINE):
            assert LAYERS.index(header.split("/")[0]) <= LAYERS.index(layer), f"{path} includes {header}"
            own, other = path.relative_to(root), pathlib.Path(header)
            if own.parts[:2] in (("compiler", "run"), ("compiler", "trace"), ("compiler", "setup"), ("compiler", "pipeline")):
                uses[own.with_suffix("")] |= {other.with_suffix("")} - {own.with_suffix("")}
folders = collections.defaultdict(set)
for file, others in uses.items():
    folders[file.parent] |= {other.parent for other in others} - {file.parent}
assert len(folders) == 4
graphlib.TopologicalSorter(uses).prepare()
graphlib.TopologicalSorter(folders).prepare()
