"""Drives pages in headless Chromium. Every test ends by checking for errors and requests."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from harness import ROOT, TESTS

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage"]


def program_on_path(name):
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH; tools/dev test installs it")


class Page:
    def __init__(self, driver, heapshape):
        self.driver = driver
        self.heapshape = heapshape
        self.opened = set()
        self.path = None

    def report(self, profile, *options, fragment=""):
        """Writes and opens a profile's page, and returns the JSON report with the same options."""
        path = self.heapshape.scratch / f"report{len(self.opened)}.html"
        self.heapshape("report", profile, "-o", path, *options)
        self.open(path, fragment)
        return self.heapshape.json(profile, *options)

    def open(self, path, fragment=""):
        self.path = path
        self.opened.add(path.as_uri())
        self.driver.get("about:blank")
        self.driver.get(f"{path.as_uri()}#{fragment}")

    def reopen(self):
        self.open(self.path, self.driver.current_url.partition("#")[2])

    def emulate(self, width=1280, scheme="light"):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def each(self, selector, expression):
        """The expression's value for each `node` that matches."""
        return self.evaluate(
            f"[...document.querySelectorAll(arguments[0])].map(node => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "node.textContent")

    def text(self, selector):
        (text,) = self.texts(selector)
        return text

    def rows(self, selector):
        return self.each(selector, "[...node.cells].map(cell => cell.textContent)")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def is_visible(self, selector):
        return self.each(selector, "node.checkVisibility()") == [True]

    def settle(self):
        """Lets the events run that follow an action, such as hashchange and toggle."""
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.driver.switch_to.active_element.send_keys(key)
            self.settle()

    def search(self, text):
        """Pastes into the flame graph's search box, and returns what the page says of it."""
        self.driver.execute_script("""
            const box = document.getElementById("search");
            box.value = arguments[0];
            box.dispatchEvent(new Event("input"));""", text)
        WebDriverWait(self.driver, 30, 0.02).until(lambda _: not self.texts("[aria-busy]"))
        return self.text(".matches")

    def visit_all_views(self):
        for view in self.each("nav a", "node.id"):
            self.click(f"#{view}")
            yield view

    def faults(self):
        events = [json.loads(entry["message"])["message"]
                  for entry in self.driver.get_log("performance")]
        requests = {event["params"]["request"]["url"] for event in events
                    if event["method"] == "Network.requestWillBeSent"
                    and event["params"]["documentURL"].startswith("file:")}
        return self.driver.get_log("browser") + sorted(requests - self.opened - {"data:,"})


@pytest.fixture(scope="session")
def driver():
    options = webdriver.ChromeOptions()
    options.binary_location = program_on_path("chromium")
    # Chromium refuses to start as root with its sandbox.
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(program_on_path("chromedriver")),
                          options=options) as chromium:
        yield chromium


@pytest.fixture
def page(driver, heapshape):
    page = Page(driver, heapshape)
    page.emulate()
    yield page
    assert page.faults() == []


@pytest.fixture
def demo(heapshape, build):
    """demo(name, *arguments) records a demo and returns the profile."""
    def record(name, *arguments):
        (source,) = (ROOT / "demo").glob(f"{name}.c*")
        program = build(source, f"-I{heapshape.include}")
        return heapshape.record(program, *arguments).profile

    return record


@pytest.fixture
def program(heapshape, build):
    """The same for this folder's programs, which are not optimised so that every call stays."""
    def record(name, *arguments):
        built = build(TESTS / f"page/programs/{name}.c", "-O0", f"-I{heapshape.include}")
        return heapshape.record(built, *arguments).profile

    return record
