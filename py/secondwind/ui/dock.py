"""The foot of every screen: a banner, the last message, and the line beside Undo."""

import re
from typing import Literal

from secondwind.app import undo_redo
from secondwind.app.state import App
from secondwind.core.text.formatting import names_or_count
from secondwind.storage.library import name_in
from secondwind.storage.undo_step import Step

# A browser keeps an offline copy only of a site that came by HTTPS, or from this computer.
_SECURE = re.compile(r"https:|http://(localhost|127\.[\d.]+|\[::1\])[:/]")


class Dock:
    def __init__(self, app: App) -> None:
        texts, device = app.store.texts, app.device
        in_a_browser = not device.installed and not device.is_saved_page
        # Safari clears a site that is not visited for seven days, unless it is an installed app.
        self.may_be_erased = in_a_browser and device.platform in ("ios", "safari")
        self.can_install = in_a_browser and bool(_SECURE.match(device.site_url))
        self.overtaken = names_or_count(
            [name_in(texts[key]) for key in app.store.tab_conflicts if key in texts]
        )
        self.banner = "overtaken" if self.overtaken else self._banner(app)
        self.notice = app.notice if app.notice.text and not app.navigation.dialog else None
        step = undo_redo.next_step(app, app.undos)
        self.undo = _worded("Undo", step, app)
        # The message above it has just said what Undo would take back.
        self.undo_is_obvious = bool(self.notice) and self.undo.startswith("Undo changes")
        # CSS animates only what was just played. The step's number makes two equal rolls differ.
        self.just_played = step.number if step and app.notice.text and step.only_play else 0
        self.redo = _worded("Redo", undo_redo.next_step(app, app.redos), app)

    def _banner(self, app: App) -> Literal["backup", "eviction", "update", ""]:
        if app.backup_under_way is not None:
            return "backup"
        if self.may_be_erased and not app.store.info.warned_of_eviction and app.library.summaries():
            return "eviction"
        return "update" if app.device.update_ready else ""


def _worded(verb: str, step: Step | None, app: App) -> str:
    if step is None:
        return ""
    if step.whom and len(step.removes) == len(step.changes):
        return f"{verb} removes {step.whom}"
    if step.whom and app.notice.text == step.label:
        return f"{verb} changes {step.whom}"
    label = step.label.removeprefix(f"{step.whom}: ").removesuffix(f": {step.whom}")
    return f"{verb} for {step.whom}: {label}" if step.whom else f"{verb}: {label}"
