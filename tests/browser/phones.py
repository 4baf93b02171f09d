"""Chromium dressed as other devices: their user agents, and the APIs in which they differ."""

from dataclasses import dataclass, replace

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
ON_IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {WEBKIT}"
ON_MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT}"
SAFARI = "Version/18.3 Mobile/15E148 Safari/604.1"

# As in WebKit's Navigator.cpp: any file will do, but only in a tap. The test closes the sheet.
SHARE_SHEET = """
window.sheets = [];
navigator.canShare = (content) => content.files.length > 0;
navigator.share = ({ files: [file] }) => new Promise((share, reject) => {
  const refuse = (name) => reject(new DOMException("", name));
  if (!window.inTap()) return refuse("NotAllowedError");
  sheets.push({ file, share, cancel: () => refuse("AbortError") });
});
// The slowest of phones, where whatever is awaited outlasts the tap.
window.inTap = () => window.event?.type === "click" && window.event.isTrusted;
"""


@dataclass(frozen=True)
class Model:
    user_agent: str
    touch_points: int = 5
    script: str = ""

    def options(self, script=""):
        """For the `device` fixture."""
        touch = f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {self.touch_points} }});"
        return {
            "user_agent": self.user_agent,
            "has_touch": self.touch_points > 0,
            "init_script": f"{touch}\n{self.script}\n{script}",
        }


IPHONE = Model(f"{ON_IPHONE} {SAFARI}", script=SHARE_SHEET + "navigator.standalone = false;")
INSTALLED_IPHONE = replace(IPHONE, script=SHARE_SHEET + "navigator.standalone = true;")
IPOD = Model(f"Mozilla/5.0 (iPod touch; CPU OS 15_8 like Mac OS X) {WEBKIT} {SAFARI}")
IPAD = Model(f"Mozilla/5.0 (iPad; CPU OS 18_3 like Mac OS X) {WEBKIT} {SAFARI}")
IPAD_AS_A_MAC = Model(f"{ON_MAC} Version/18.3 Safari/605.1.15")
CHROME_ON_IOS = Model(f"{ON_IPHONE} CriOS/133.0.6943.84 Mobile/15E148 Safari/604.1")
FIREFOX_ON_IOS = Model(f"{ON_IPHONE} FxiOS/135.0 Mobile/15E148 Safari/605.1.15")
MAC = replace(IPAD_AS_A_MAC, touch_points=0)
CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/133.0.0.0"
ANDROID = Model(f"Mozilla/5.0 (Linux; Android 10; K) {CHROME} Mobile Safari/537.36")
CHROME_ON_MAC = Model(f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {CHROME} Safari/537.36", 0)
TOUCH_LAPTOP = Model(f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {CHROME} Safari/537.36")
