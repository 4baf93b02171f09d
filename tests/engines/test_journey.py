"""One short journey in each engine and each build: start, build, mark, reload, import. Run `make engines`."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import DIST, ROOT, serve
from tests.browser.user import UNHURRIED

# WebDriver gives no console in WebKit. The app reports its own errors through console.error.
WATCH = """
  window.problems = [];
  console.error = (...words) => problems.push(words.join(" "));
  for (const name of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(name, (event) => problems.push(`${name}: ${event.message || event.reason}`));
  }"""


class User:
    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver

    def until(self, condition: str):
        wait = WebDriverWait(self.driver, 120, poll_frequency=0.1)
        return wait.until(lambda driver: driver.execute_script(f"return {condition}"), condition)

    def open(self, url: str) -> None:
        """By way of a blank page: Firefox's driver makes `refresh` a hard reload, past the service worker."""
        self.driver.get("about:blank")
        self.driver.get(url)
        self.until("['live', 'failed'].includes(document.documentElement.dataset.state)")
        assert not self.driver.find_element(By.ID, "shell-failure").text
        self.driver.execute_script(WATCH)
        self.driver.execute_script(UNHURRIED)

    def find(self, path: str) -> WebElement:
        wait = WebDriverWait(self.driver, 60, poll_frequency=0.1)
        element = wait.until(lambda driver: driver.find_element(By.XPATH, path), path)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def press(self, name: str) -> None:
        named = f"@aria-label='{name}' or not(@aria-label) and contains(normalize-space(), '{name}')"
        self.find(f"//*[self::button or self::a][{named}]").click()

    def type(self, label: str, text: str) -> None:
        self.find(f"//input[@id=//label[normalize-space()='{label}']/@for]").send_keys(text)

    def sees(self, title: str, group: str) -> bool:
        heading = self.find(f"//h1[normalize-space()='{title}']")
        return heading.is_displayed() and self.find(f"//*[@aria-label='{group}']").is_displayed()

    @property
    def problems(self) -> list[str]:
        return self.driver.execute_script("return problems")


@pytest.mark.parametrize("build", ["site", "saved"])
def test_start_build_mark_reload_import(driver, build):
    user = User(driver)
    with serve(DIST / "site") as host:
        url = host.url if build == "site" else (DIST / "second-wind.html").as_uri()
        user.open(url)

        user.press("New character")
        user.type("Name", "Rhys")
        user.press("Start from nothing")
        user.press("Attributes")
        user.press("Raise Stamina")
        user.press("Play")
        assert user.sees("Rhys", "Stamina, 0 of 5 marked")
        user.press("Effort +1")
        assert user.sees("Rhys", "Stamina, 1 of 5 marked")
        assert user.problems == []

        if build == "site":
            user.until("navigator.serviceWorker.controller?.state === 'activated'")
        host.down = True
        user.open(url)
        assert user.sees("Rhys", "Stamina, 1 of 5 marked")
        assert driver.execute_script("return performance.getEntriesByName('snapshot-restored').length") == 1

        user.press("All characters and campaigns")
        user.find("//input[@type='file']").send_keys(str(ROOT / "assets/examples/knight.json"))
        assert user.sees("Sir Aldric Thorne", "Fatigue")
        assert user.problems == []
