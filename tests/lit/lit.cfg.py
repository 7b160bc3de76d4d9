"""Configuration of the command tests. CMake passes the parameters."""

import os
import platform
import shutil
import subprocess

import lit.formats

# lit runs this file with these two defined.
config, lit_config = globals()["config"], globals()["lit_config"]

config.name = "ubhunt"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["output"]

inputs = os.path.join(config.test_source_root, "Inputs")
config.environment["PATH"] = os.pathsep.join([lit_config.params["bin"], lit_config.params["llvm"], inputs, os.environ["PATH"]])
config.substitutions.append(("%inputs", inputs))
config.substitutions.append(("%root", os.path.dirname(os.path.dirname(config.test_source_root))))
config.substitutions.append(("%install", f"{lit_config.params['cmake']} --install {lit_config.params['build']}"))
config.substitutions.append(("%bin", lit_config.params["bin"]))
config.substitutions.append(("%llvm", lit_config.params["llvm"]))
# `%faulty command` runs the command with a loaded LLVM whose instcombine turns udiv into sdiv. MOCK_ variables may follow it.
preloaded = os.path.join(lit_config.params["build"], "tests", "libfaulty_llvm.so")
config.substitutions.append(("%faulty", f"env LD_PRELOAD={preloaded} MOCK_FAULT=swap MOCK_PASS='instcombine|O2'"))
# `%exits N command` passes if the command exits with N.
config.substitutions.append(("%exits", "python3 " + os.path.join(inputs, "exits.py")))

for release in (14, 15, 16, 19, 22):
    if shutil.which(f"opt-{release}"):
        config.available_features.add(f"opt-{release}")

# The tests see no installed library, unless they are given this one.
config.environment["XDG_DATA_HOME"] = os.path.join(config.test_exec_root, "no-data")
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
data = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
config.substitutions.append(("%data", data))
config.substitutions.append(("%newest", os.path.join(data, "ubhunt", "llvm-23")))
if os.path.isdir(os.path.join(data, "ubhunt", "llvm-23", "lib")):
    config.available_features.add("libllvm-23")

if platform.machine() == "x86_64":
    config.available_features.add("x86-64")
if shutil.which("rustc"):
    config.available_features.add("rustc")
    rust_version = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    config.available_features.add("rustc-" + rust_version.rpartition(".")[0])
for architecture, system in (("aarch64", "aarch64-linux-gnu"), ("riscv64", "riscv64-linux-gnu"), ("ppc64le", "powerpc64le-linux-gnu"),
                             ("i386", "i686-linux-gnu"), ("arm", "arm-linux-gnueabihf")):
    if shutil.which(f"qemu-{architecture}") and os.path.exists(f"/usr/{system}/lib/crt1.o"):
        config.available_features.add(f"qemu-{architecture}")

for feature, program in (("parallel", "parallel"), ("libfuzzer", "ubhunt-libfuzzer"), ("ubhunt-opt", "ubhunt-opt")):
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(feature)

# `%browse script` runs a script that drives Chromium. Debian's Selenium is for Debian's own Python, which may not be first on the PATH.
for python in filter(shutil.which, ("/usr/bin/python3", "python3")):
    if shutil.which("chromium") and shutil.which("chromedriver") and subprocess.run([python, "-c", "import selenium"], capture_output=True).returncode == 0:
        config.substitutions.append(("%browse", f"{python} -B"))
        config.available_features.add("chromium")
        break

# Tests of real bugs name the version that has them.
linked = subprocess.check_output([os.path.join(lit_config.params["llvm"], "llvm-config"), "--version"], text=True)
config.available_features.add(f"llvm-{linked.strip()}")

# `%cxx` compiles against LLVM's C++ headers.
compiler = shutil.which("clang++", path=lit_config.params["llvm"])
if compiler:
    flags = subprocess.check_output([os.path.join(lit_config.params["llvm"], "llvm-config"), "--cxxflags"], text=True)
    config.substitutions.append(("%cxx", " ".join([compiler, *flags.split()])))
    config.available_features.add("c++")
