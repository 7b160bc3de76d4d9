"""use_campaign.py DIR: reads the page of a campaign that was resumed, and has two failures in its queue."""

import datetime
import json
import pathlib
import re
import subprocess
import sys

from browser import chromium

campaign = pathlib.Path(sys.argv[1])

# The first run ends by only reducing, and the second begins by replaying its corpus.
history = json.loads((campaign / "history.json").read_text())
history["rows"] = [[seconds, seconds, functions, coverage, 16, 3, 200] for seconds, functions, coverage in (
    (0, 0, 0), (100, 5000, 7000), (200, 10000, 9000), (300, 10000, 9000), (400, 10000, 9000), (500, 10000, 0), (600, 15000, 4000), (700, 20000, 9500))]
(campaign / "history.json").write_text(json.dumps(history))
(campaign / "queue").mkdir(exist_ok=True)
for name in ("one.ll", "two.ll"):
    header = {"format": 1, "kind": "hang", "passes": "gvn", "form": "0" * 16}
    (campaign / "queue" / name).write_text(f"; {json.dumps(header)}\ndefine void @f() {{\n  ret void\n}}\n")
before = datetime.datetime.now(datetime.timezone.utc).replace(microsecond=0)
subprocess.run(["ubcorpus", "mark", campaign, "x86", "--open"], check=True)


def plotted(number):
    """The points of a plot, as a reader takes them from the labels on its axes."""
    plot = f"figure:nth-child({number})"
    across = browser.each(f"{plot} text:not([class])", "[element.x.baseVal[0].value, +element.textContent]")
    heights = browser.each(f"{plot} .grid", "element.getBBox().y")
    up = list(zip(heights, browser.each(f"{plot} .value", "+element.textContent.replaceAll(',', '')")))

    def read(place, axis):
        return axis[-1][1] * (place - axis[0][0]) / (axis[-1][0] - axis[0][0])

    points = sum(browser.each(f"{plot} polyline", "[...element.points].map((point) => [point.x, point.y])"), [])
    return {round(read(x, across) * 60, -1): float(f"{read(y, up):.2g}") for x, y in points}


with chromium() as browser:
    browser.open(campaign / "index.html")
    assert browser.find("h1").text == "ubhunt against LLVM 22.1.8" and browser.each(".figures div")[0] == "functions4"
    assert before <= datetime.datetime.strptime(browser.find("time").text + "+0000", "%Y-%m-%d %H:%M:%S UTC%z")
    units = browser.each(".unit")
    assert set(units[::2]) == {"running time, in minutes"} and units[1::2] == ["bugs", "blocks of LLVM", "functions a second", "MB"], units
    assert plotted(2) == {100: 7000, 200: 9000, 300: 9000, 400: 9000, 500: 9000, 600: 9000, 700: 9500}, plotted(2)
    assert plotted(3) == {100: 50, 200: 50, 600: 50, 700: 50}, plotted(3)
    assert "2 failures" in browser.find("#queue").text
    browser.unfold_all()
    assert browser.each("#queue li") == ["gvn, hang: 2"]
    browser.assert_fits()

    # The command is run as it is shown, in the page's directory.
    command = browser.each("[data-id=instcombine-cca3bbcd] .command")[0]
    assert re.search(r"\badd\b", subprocess.run(command, shell=True, cwd=campaign, check=True, capture_output=True, text=True).stdout)
