"""usage: second_bug.py ROOT BIN PASSES PROFILE WHERE KNOWN [OPTION...]. Plants a bug beside a known one, and runs a campaign on both."""

import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
root, programs, passes, profile, where, known, *options = sys.argv[1:]
sys.path.insert(0, str(Path(root, "bench")))
campaigns, planted = __import__("campaigns"), __import__("planted")

here = Path.cwd()
plant, = planted.find_plants(Path(programs), planted.Part("", passes, profile, (where,), 1, tuple(options)), here, 1)
Path("planted.ll").write_text(plant["cases"][0], encoding="utf-8")
opt = planted.copy_of_llvm(Path(programs), here)["opt"]
with planted.patched(opt, plant):
    def campaign(directory, seed, *options):
        subprocess.run(["ubfuzz", "-o", directory, "--opt", opt, "--passes", passes, *options, "--known", known, "--seeds", seed, "--count", "1"], check=True)
        return campaigns.read(Path(directory, "stats.json"))

    old, new = campaign("old", Path(known, "reduced.ll")), campaign("new", "planted.ll", *options)
for copy in here.glob("ubhunt-*"):
    copy.unlink()
assert old["silenced"] == 1 and old["bugs"] == 0, old
assert new["silenced"] == 0 and new["bugs"] == 1, new
