# usage: lit DIRECTORY [--param opt=PATH] [--param llc=PATH] [--param filecheck=PATH] [--param timeout=SECONDS] [--param ubcheck=PATH]
import os
import re
import shlex
import shutil
import subprocess
import sys

import lit.formats  # type: ignore[import]

# lit runs this file with these two defined.
config, lit_config = globals()["config"], globals()["lit_config"]

config.name = "ubhunt-corpus"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll"]

opt = shutil.which(lit_config.params.get("opt", "opt")) or lit_config.fatal("no opt: give --param opt=PATH")
beside = os.path.join(os.path.dirname(os.path.realpath(opt)), "FileCheck")
names = [lit_config.params.get("filecheck", beside), "FileCheck", *(f"FileCheck-{n}" for n in range(40, 13, -1))]
filecheck = next((path for name in names if (path := shutil.which(name))), None) or lit_config.fatal("no FileCheck: give --param filecheck=PATH")
release = int(re.findall(r"LLVM version (\d+)", subprocess.check_output([opt, "--version"], text=True))[0])
config.available_features.update(f"llvm-{n}-or-later" for n in range(release + 1))

# From LLVM 18 on, instcombine must be told that missing a fixpoint is no failure.
config.substitutions.append((r"-passes='?instcombine(<no-verify-fixpoint>)?'? ",
                             "-passes='instcombine<no-verify-fixpoint>' " if release >= 18 else "-passes=instcombine "))
config.substitutions.append((" %s", ' "%s"'))
# A bug may be a hang, so opt has a time limit.
limit = ["timeout", "--signal=KILL", str(float(lit_config.params.get("timeout", 10)))]
config.substitutions.append((r"\bopt -S", shlex.join([*limit, os.path.abspath(opt), "-S"])))
llc = shutil.which(lit_config.params.get("llc", os.path.join(os.path.dirname(os.path.realpath(opt)), "llc"))) or "llc"
config.substitutions.append((r"\bllc -O", shlex.join([*limit, os.path.abspath(llc), "-O"])))
config.substitutions.append((r"\| FileCheck", "| " + shlex.quote(os.path.abspath(filecheck))))

# FileCheck knows only the wrong outputs that were seen, and ubcheck sees any. Only its exit code 1 is a failure.
ubcheck = shutil.which(lit_config.params.get("ubcheck", "ubcheck"))
ask = [sys.executable, "-c", "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]) == 1)"]
config.substitutions.append(("%ubcheck", shlex.join([*ask, os.path.abspath(ubcheck), "--opt", os.path.abspath(opt)]) if ubcheck else "true"))
if ubcheck:
    config.available_features.add("ubcheck")
