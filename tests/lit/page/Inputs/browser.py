"""What the tests of the pages share: a headless Chromium, and a user's actions in it."""

import contextlib
import os
import pathlib
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, fragment=""):
        self.driver.get("about:blank")
        self.driver.get(pathlib.Path(path).resolve().as_uri() + fragment)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression="element.textContent"):
        """The value of a JavaScript expression for each element that is on view."""
        script = f"return [...document.querySelectorAll(arguments[0])].filter((one) => one.checkVisibility()).map((element) => {expression})"
        return self.driver.execute_script(script, selector)

    def choose(self, **filters):
        for name, value in filters.items():
            Select(self.find(f"select[name={name}]")).select_by_value(value)

    def wait_until(self, condition):
        WebDriverWait(self.driver, 60, poll_frequency=0.05).until(lambda _: condition())

    def follow(self, selector):
        before = self.driver.current_url
        self.find(selector).click()
        self.wait_until(lambda: self.driver.current_url != before)

    def unfold_all(self):
        self.driver.execute_script("for (const details of document.querySelectorAll('details')) details.open = true")

    def resize(self, width):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": width, "height": 1000, "deviceScaleFactor": 1, "mobile": False})

    def assert_fits(self):
        """Nothing is wider than the window, or than its cell."""
        for width in (375, 768):
            self.resize(width)
            too_wide = self.each("html, td, th, pre", "element.scrollWidth > element.clientWidth && element.outerHTML.slice(0, 200)")
            assert not any(too_wide), (width, list(filter(None, too_wide)))


@contextlib.contextmanager
def chromium():
    """Fails if a page has a script error, or tries to load anything: its security policy then logs an error."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for argument in ("--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking", "--disable-component-update",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"):
        options.add_argument(argument)
    if os.geteuid() == 0:  # Chromium does not start as root otherwise
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        browser = Browser(driver)
        browser.resize(768)
        yield browser
        errors = driver.get_log("browser")
        assert not errors, errors
