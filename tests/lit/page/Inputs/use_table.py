"""use_table.py CORPUS: uses the table of a directory that holds bugs of every status, and then that of a copy of the whole corpus."""

import json
import pathlib
import re
import shlex
import shutil
import subprocess
import sys

from browser import chromium

corpus = pathlib.Path(sys.argv[1])
MARKUP = "</template></script><img src=x onerror='document.title=1'>&amp;\"'"
TRACKER = "https://github.com/llvm/llvm-project/issues/"


def add_bug(name, **changes):
    home = pathlib.Path("few", f"{name} #%")
    shutil.copytree(corpus / "instcombine-d58d80bd", home, ignore=shutil.ignore_patterns("variants"))
    record = json.loads((home / "bug.json").read_text())
    record |= {"id": name, "status": "open", "status_detail": None, "needs_undef": False, "severity": "serious", "releases": {"22.1.8": "affected"}}
    (home / "bug.json").write_text(json.dumps(record | changes))
    return home


def mark(*arguments):
    subprocess.run(["ubcorpus", "mark", *arguments], check=True)


def shown():
    return browser.each("tbody tr", "element.dataset.id")


def statuses():
    return dict(browser.each("tbody tr", "[element.dataset.id, element.cells[4].innerText.trim()]"))


def test_statuses():
    browser.open("few/index.html")
    assert set(shown()) == {"fresh", "ours", "gvn-plain", "gvn-undef", "odd"} and browser.find("#shown").text == "Showing 5 of 10."
    browser.find("#show-all").click()
    assert statuses() == {
        "fresh": "new", "gvn-plain": "new", "gvn-undef": "new", "odd": "new", "ours": "not filed, in ubhunt's corpus",
        "theirs": "on the tracker as #5", "sent": "fixed in 23.1.3\nfiled as #7", "twin": "duplicate of theirs", "gone": "fixed in 23.1.3",
        "trap": "filed as javascript:alert(1)"}, statuses()
    assert set(browser.each("td:last-child a", "element.getAttribute('href')")) == {TRACKER + "5", TRACKER + "7", "#theirs"}
    browser.find("#legend summary").click()
    choices = browser.each("[name=status], [name=severity]", "[...element.options].slice(1).map((option) => option.text)")
    assert {choice.rsplit(" (")[0] for choice in sum(choices, [])} == set(browser.each("#legend dt"))
    for status, expected in (("filed", {"sent", "trap"}), ("fixed", {"sent", "gone"}), ("corpus", {"ours"}), ("tracker", {"theirs"})):
        browser.choose(status=status)
        assert set(shown()) == expected, status


def test_filters_combine_and_survive_back():
    browser.open("few/index.html")
    browser.choose(**{"status": "", "pass": "gvn"})
    assert set(shown()) == {"gvn-plain", "gvn-undef", "twin"}
    browser.choose(undef="no")
    assert set(shown()) == {"gvn-plain", "twin"}
    browser.choose(status="to-file")
    assert shown() == ["gvn-plain"]
    browser.choose(status="")
    browser.find("[name=words]").send_keys("INSTCOMBINE reduced.ll\n")
    for _ in range(2):
        browser.find("th:nth-child(4) button").click()
    browser.find("[data-id=twin] summary").click()
    browser.wait_until(lambda: "open=twin" in browser.driver.current_url)

    def is_as_left():
        return shown() == ["twin", "gvn-plain"] and browser.each("tbody details", "element.open") == [True, False]

    assert is_as_left()
    browser.follow("[data-id=twin] small a")
    assert "define" in browser.find("body").text
    browser.driver.back()
    browser.wait_until(is_as_left)
    browser.driver.refresh()
    assert is_as_left() and browser.find("[name=pass]").get_property("value") == "gvn"
    browser.follow("[data-id=twin] td:last-child a")
    browser.wait_until(lambda: "theirs" in shown())
    browser.driver.back()
    browser.wait_until(is_as_left)


def test_text_stays_text():
    browser.open("few/index.html")
    browser.find("[name=pass] option[value*=onerror]").click()
    assert shown() == ["odd"] and browser.each("summary b") == [MARKUP]
    assert browser.each("tbody tr", "element.querySelector('template').content.textContent") == [MARKUP]
    browser.unfold_all()
    command = shlex.split(browser.each(".command")[0])
    assert {MARKUP, "-mtriple=aarch64", "-mcpu=apple-m1"} <= set(command) and command[-1] == "odd #%/reduced.ll", command
    assert not browser.each("img") and browser.driver.title == "ubhunt: bugs"


def test_whole_corpus():
    browser.open("all/index.html", "#status=")
    browser.unfold_all()
    rows = browser.each("tbody tr", "[element.dataset.id, ...['.command', 'summary span'].map((part) => element.querySelector(part).textContent)]")
    assert len(rows) == len(list(corpus.glob("*/bug.json")))
    for name, command, wrong in rows:
        reported = re.search(r"^(?:opt|llc)\S* (.*) reduced\.ll$", (corpus / name / "report.md").read_text(), re.MULTILINE)
        assert sorted(shlex.split(command)[1:-1]) == sorted(shlex.split(reported[1])), (name, command)
        execution = json.loads((corpus / name / "bug.json").read_text()).get("execution")
        assert wrong == execution["summary"] if execution else len(wrong.split()) > 2, (name, wrong)
    browser.assert_fits()


add_bug("fresh")
add_bug("ours", known_as="instcombine-d58d80bd")
add_bug("theirs", known_as="instcombine-d58d80bd", upstream=TRACKER + "5")
add_bug("gone", releases={"22.1.8": "affected", "23.1.3": "unaffected"})
add_bug("sent", releases={"22.1.8": "affected", "23.1.3": "unaffected"})
add_bug("trap", status="filed", status_detail="javascript:alert(1)")
for name, needs_undef, hits in (("gvn-plain", False, 900), ("gvn-undef", True, 1), ("twin", False, 1000)):
    add_bug(name, needs_undef=needs_undef, hits_by_origin={"a": hits}, hits=hits, **{"pass": "gvn"})
odd = add_bug("odd", title=MARKUP, opt_args=[MARKUP], triple="aarch64", mcpu="apple-m1", **{"pass": MARKUP})
(odd / "report.md").write_text(MARKUP)
mark("few", "sent", "--filed", TRACKER + "7")
mark("few", "twin", "--duplicate-of", "theirs")
shutil.copytree(corpus, "all")
mark("all", "instcombine-d58d80bd", "--open")

with chromium() as browser:
    test_statuses()
    test_filters_combine_and_survive_back()
    test_text_stays_text()
    test_whole_corpus()
