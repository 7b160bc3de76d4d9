"""use_reach.py DIR: filters reach.html of a campaign whose corpus reaches a few sites."""

import sys

from browser import chromium


def functions():
    browser.unfold_all()
    rows = browser.each("li", "[element.closest('details').querySelector('span').textContent, element.innerText]")
    return {f"{name} {row}": tuple(map(int, row.rsplit(": ", 1)[1].split(" of "))) for name, row in rows}


with chromium() as browser:
    browser.open(f"{sys.argv[1]}/index.html")
    browser.follow("[href='reach.html']")
    every = functions()
    browser.assert_fits()
    browser.choose(show="missed")
    missed = functions()
    assert missed == {name: (reached, sites) for name, (reached, sites) in every.items() if reached < sites}
    browser.choose(show="never")
    never = functions()
    assert never == {name: (reached, sites) for name, (reached, sites) in every.items() if not reached}
    assert 0 < len(never) < len(missed) <= len(every)

    browser.find("[name=words]").send_keys("instcombine visitURem")
    wanted = browser.each("li span")
    assert wanted and all("visitURem" in name for name in wanted), wanted
    browser.follow("[href='index.html']")
    browser.driver.back()
    browser.wait_until(lambda: browser.each("li span") == wanted)
