"""usage: patch_fold.py OPT. Makes visitURem create an `or` where it created an `and`, by changing one byte of its code."""

import re
import subprocess
import sys
from pathlib import Path

program = Path(sys.argv[1])
symbols = subprocess.check_output(["llvm-nm", "--print-size", "--no-sort", program], text=True)
address, size = (int(number, 16) for number in re.findall(r"(\w+) (\w+) . _ZN4llvm16InstCombinerImpl9visitURem", symbols)[0])
segments = subprocess.check_output(["llvm-readelf", "--segments", program], text=True)
offset, start = (int(number, 16) for number in re.findall(r"LOAD +(\w+) (\w+) .* R E", segments)[0])
with program.open("r+b") as file:
    file.seek(address - start + offset)
    file.seek(address - start + offset + file.read(size).index(b"\xbf\x1c\0\0\0"))  # mov $28, %edi
    file.write(b"\xbf\x1d")
