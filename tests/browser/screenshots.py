"""`make screenshots`: every scene at both sizes in both themes under build/screenshots/, and the docs' own.

Scene names given as arguments limit it to those.
"""

import shutil
import sys

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import Devices
from tests.browser.harness import DIST, ROOT, launch, serve
from tests.browser.scenes import SCENES, mid_campaign, storage_script

FOLDER = ROOT / "build/screenshots"
SIZES = {"phone": (360, 740), "laptop": (1280, 800)}
# A picture in docs/images/ -> the screenshots that it sets side by side.
FOR_THE_DOCS = {
    "phones": (
        "welcome-phone-light",
        "tracker-phone-dark",
        "joined-fight-phone-light",
        "vers-tracker-phone-dark",
    ),
    "table": ("table-laptop-light",),
    "fight": ("fight-laptop-light",),
    "laptop": ("skills-laptop-light",),
    "attack": ("attack-laptop-dark",),
    "wounds": ("tracker-wounded-phone-light", "wounds-phone-light", "treat-phone-light"),
    "chronicle": ("chronicle-laptop-light",),
    "forecast": ("timed-laptop-dark",),
    "invitation": ("invitation-laptop-light",),
    "waiting": ("waiting-laptop-light",),
    "joining": ("join-phone-light", "joined-fight-phone-light", "attacked-phone-light"),
    "vers": ("vers-tracker-phone-light", "vers-attack-phone-light", "vers-skills-phone-light"),
    "fudge": ("fudge-tracker-phone-light", "fudge-attack-phone-light", "fudge-slots-phone-light"),
    "tracker": ("tracker-phone-light", "spend-phone-light", "roll-phone-light"),
}
GAP = 24


def shoot(names):
    tab, addresses = mid_campaign()
    with sync_playwright() as playwright, serve(DIST / "site") as host:
        device = Devices(launch(playwright), DIST, host.url)
        for form, size in SIZES.items():
            pages = {"welcome": device(size=size)}
            busy = device(size=size, init_script=storage_script(tab))
            for name in names:
                page = pages.get(name, busy)
                if name in SCENES:
                    SCENES[name].visit(page, addresses)
                page.mouse.move(0, 0)
                for scheme in ("light", "dark"):
                    page.emulate_media(color_scheme=scheme)
                    # A hidden caret leaves `style=""` on each field, which the page's policy then reports.
                    page.screenshot(path=FOLDER / f"{name}-{form}-{scheme}.png", caret="initial")
        problems = device.close()
    assert not problems, problems


def side_by_side(names, target):
    shots = [Image.open(FOLDER / f"{name}.png") for name in names]
    strip = Image.new("RGBA", (sum(shot.width + GAP for shot in shots) - GAP, shots[0].height))
    for index, shot in enumerate(shots):
        strip.paste(shot, (index * (shot.width + GAP), 0))
    strip.save(target, optimize=True)


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    shoot(sys.argv[1:] or ["welcome", *SCENES])
    if not sys.argv[1:]:
        (ROOT / "docs/images").mkdir(exist_ok=True)
        for picture, names in FOR_THE_DOCS.items():
            side_by_side(names, ROOT / f"docs/images/{picture}.png")
