"""judged.py FILE...: does ubrun agree with the `expect:` line of each program?"""
import subprocess
import sys


def run(*command):
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)


for path in sys.argv[1:]:
    ours = run("ubrun", path)
    is_defined = "expect: defined" in open(path).read()
    assert ours.returncode == (0 if is_defined else 120), (path, ours)
    if is_defined and path.endswith(".c"):
        subprocess.run(["clang", "-w", path, "-lm", "-o", "native"], check=True)
        assert ours.stdout == run("./native").stdout, (path, ours)
