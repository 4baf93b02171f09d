"""Short journeys in each engine and each build: a player alone, and a GM's table. Run `make engines`."""

import re

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import DIST, ROOT, serve
from tests.browser.user import SPACE_OUT_EVENTS

# WebDriver gives no console in WebKit. The app reports its own errors through console.error.
WATCH = """
  window.problems = [];
  console.error = (...words) => problems.push(words.join(" "));
  for (const name of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(name, (event) =>
      problems.push(`${name}: ${event.message || event.reason || event.violatedDirective}`));
  }"""
PASTE = """
  const [field, text] = arguments;
  field.value = text;
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));"""
IN_REACH = "(//dialog[@open] | //body[not(.//dialog[@open])])"


def seat(name: str) -> str:
    return f"//li[@aria-label='{name}']"


class User:
    """One window of the browser."""

    def __init__(self, driver: WebDriver) -> None:
        self._driver, self._window = driver, driver.current_window_handle

    @property
    def driver(self) -> WebDriver:
        if self._driver.current_window_handle != self._window:
            self._driver.switch_to.window(self._window)
        return self._driver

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
        self.driver.execute_script(SPACE_OUT_EVENTS)

    def find(self, path: str) -> WebElement:
        wait = WebDriverWait(self.driver, 15, poll_frequency=0.1)
        element = wait.until(lambda driver: driver.find_element(By.XPATH, path), path)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def press(self, name: str, inside: str = IN_REACH) -> None:
        named = f"@aria-label='{name}' or not(@aria-label) and contains(normalize-space(), '{name}')"
        self.find(f"{inside}//*[self::button or self::a][{named}]").click()

    def choose(self, name: str) -> None:
        self.find(f"{IN_REACH}//label[normalize-space()='{name}']").click()

    def field(self, label: str) -> WebElement:
        return self.find(f"//*[@id=//label[normalize-space()='{label}']/@for]")

    def type(self, label: str, text: str) -> None:
        self.field(label).send_keys(text)

    def take_link(self) -> str:
        """From the open dialog, which is then closed."""
        link = self.field("Link").get_attribute("value")
        self.press("Close")
        self.until("!document.querySelector('dialog[open]')")
        return link

    def paste(self, link: str) -> None:
        """At one stroke, as typing thousands of letters would take minutes."""
        self.press("All characters")
        self.press("Scan or paste")
        field = self.find("//textarea[@name='text']")
        self.driver.execute_script(PASTE, field, link)
        self.press("Import the text")

    def reads(self, words: str, inside: str) -> bool:
        return self.find(f"{inside}[contains(normalize-space(), '{words}')]").is_displayed()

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
        user.type("Name", "Maud")
        user.press("Start from nothing")
        user.press("Attributes")
        user.press("Raise Stamina")
        user.press("Play")
        assert user.sees("Maud", "Stamina, 0 of 5 marked")
        user.press("Spend 1 Stamina")
        assert user.sees("Maud", "Stamina, 1 of 5 marked")
        assert user.problems == []

        if build == "site":
            user.until("navigator.serviceWorker.controller?.state === 'activated'")
        host.down = True
        user.open(url)
        assert user.sees("Maud", "Stamina, 1 of 5 marked")
        assert driver.execute_script("return performance.getEntriesByName('snapshot-restored').length") == 1

        user.press("All characters")
        user.find("//input[@type='file']").send_keys(str(ROOT / "assets/examples/knight.json"))
        assert user.sees("Sir Aldric Thorne", "Fatigue")
        assert user.problems == []


@pytest.mark.parametrize("build", ["site", "saved"])
def test_the_gm_attacks_and_a_phone_joins_and_attacks(driver, build):
    """The player's site has a port of its own, and so its own storage."""
    with serve(DIST / "site") as gms_host, serve(DIST / "site") as players_host:
        gm = User(driver)
        gm.open(gms_host.url if build == "site" else (DIST / "second-wind.html").as_uri())
        gm.press("For the Game Master")
        gm.press("The Drowned Bell")
        gm.press("Attack with Sir Aldric Thorne")
        gm.choose("Long Hob")
        gm.choose("+1")
        gm.press("+1", inside="//fieldset[starts-with(legend, 'Then the defender')]")
        assert gm.reads("Very Hurt", seat("Long Hob"))

        gm.press("Set up")
        gm.press("Players")
        gm.press("Invite the party, by hand")
        invitation = gm.take_link()

        driver.switch_to.new_window("window")
        player = User(driver)
        player.open(players_host.url)
        player.press("New character")
        player.type("Name", "Maud")
        player.press("Start from nothing")
        player.paste(invitation)
        player.press("Join")
        gm.paste(player.take_link())
        gm.press("Admit")
        gm.press("Send to the players")
        player.paste(gm.take_link())

        player.press("Spend 1 Stamina")
        assert player.sees("Maud", "Stamina, 1 of 4 marked")
        player.press("Send to the GM")
        gm.paste(player.take_link())
        gm.press("Table")
        assert gm.find(f"{seat('Maud')}//*[@aria-label='Stamina, 1 of 4 marked']").is_displayed()

        gm.find(f"{IN_REACH}//summary[normalize-space()='More']").click()
        gm.press("All fight")
        while "Maud" not in gm.find("//*[@id='round']/h2").text:
            gm.press("Next")
        gm.press("Send to the players")
        player.press("Back to the table")
        player.paste(gm.take_link())
        player.press("Attack…")
        player.choose("Long Hob")
        player.press("+2")
        player.press("Send to the GM")
        gm.paste(player.take_link())
        gm.press("Table")
        outcome = gm.find("//*[@aria-label='Latest first']/li[1]//*[@class='outcome']").text
        assert re.match("Maud (hits|misses) Long Hob", outcome)
        gm.press("Send to the players")
        player.press("Back to the table")
        player.paste(gm.take_link())
        assert player.reads(outcome, "//main")
        assert (gm.problems, player.problems) == ([], [])
