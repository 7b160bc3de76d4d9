"""Usage: calls_in_a_loop.py FILE

Writes a pair that calls a long function on wide vectors in a loop, and holds ubcheck to the memory that it needs for one call."""

import pathlib
import resource
import subprocess
import sys


def peak_megabytes(rounds):
    steps = "".join(f"  %v{i + 1} = mul <32 x i32> %v{i}, %v0\n" for i in range(100))
    text = f"define internal <32 x i32> @step(<32 x i32> %v0) {{\n{steps}  ret <32 x i32> %v100\n}}\n"
    for name, operands in (("src", "%i, 1"), ("tgt", "1, %i")):
        text += f"""define <32 x i32> @{name}(<32 x i32> noundef %x) {{
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %r = call <32 x i32> @step(<32 x i32> %x)
  %next = add i8 {operands}
  %done = icmp eq i8 %next, {rounds}
  br i1 %done, label %exit, label %loop
exit:
  ret <32 x i32> %r
}}
"""
    pathlib.Path(sys.argv[1]).write_text(text)
    assert "only tested" in subprocess.run(["ubcheck", "--quick", sys.argv[1]], capture_output=True, text=True).stdout
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024


once, often = peak_megabytes(1), peak_megabytes(100)
assert often < once + 30, (once, often)
