"""Usage: examples.py PAGE

Each example on the page must get the verdict that its first line gives."""

import json
import pathlib
import re
import subprocess
import sys

examples = re.findall(r"```llvm\n; (.*?)\n(.*?)```", pathlib.Path(sys.argv[1]).read_text(), re.DOTALL)
assert examples
for expected, pair in examples:
    record = json.loads(subprocess.run(["ubcheck", "--json"], input=pair, capture_output=True, text=True).stdout)
    assert ": ".join(filter(None, (record["verdict"], record["reason"]))) == expected, (pair, record)
