"""A Selenium driver for each engine, since Playwright drives only its own builds of Firefox and WebKit."""

import contextlib
import os
import shutil
import subprocess
from collections.abc import Iterator

import pytest
from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tests.browser.harness import BROWSER_FLAGS
from tests.engines.chrome import chrome_for


def program(*names: str) -> str:
    """Given no path, Selenium would download a browser or a driver of its own."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} is not on the PATH: see docs/hosting.md.", pytrace=False)


def chromium() -> WebDriver:
    options, driver = webdriver.ChromeOptions(), program("chromedriver")
    mismatch = f"No Chrome or Chromium has the version of {driver}."
    options.binary_location = chrome_for(driver) or pytest.fail(mismatch, pytrace=False)
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in ["--headless", *BROWSER_FLAGS, *as_root]:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextlib.contextmanager
def webkit() -> Iterator[WebDriver]:
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=[chromium, firefox, webkit], ids=lambda engine: engine.__name__)
def driver(request: pytest.FixtureRequest) -> Iterator[WebDriver]:
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
        yield driver
