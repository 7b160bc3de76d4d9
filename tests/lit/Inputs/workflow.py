"""usage: workflow.py FILE [NAME=VALUE...]. Runs the last two commands of a workflow, with its own `env` and those values."""
import os
import re
import subprocess
import sys
import textwrap

text = open(sys.argv[1]).read()
values = dict(re.findall(r'^  ([A-Z]+): "?([^\s"]+)', text, re.M))
values.update(word.split("=", 1) for word in sys.argv[2:])
status = 0
for step in ("Fuzz", "Show the summary"):
    script = re.search(rf"- name: {step}\n(?: +if: .*\n)? +run: (?:\|\n((?: {{10}}.*\n)+)|(.*))", text)
    run = subprocess.run(["sh", "-e", "-c", textwrap.dedent(script[1] or script[2])], env={**os.environ, **values, "GITHUB_STEP_SUMMARY": "shown.md"})
    status = status or run.returncode
sys.exit(status)
