"""The foot of every screen: a banner, the last message, and the line beside Undo."""

import re
from typing import Literal

from secondwind.app import undo_redo
from secondwind.app.ports import Device
from secondwind.app.state import App
from secondwind.core.text.formatting import names_or_count
from secondwind.storage.library import name_in
from secondwind.storage.undo_step import Step


class Dock:
    def __init__(self, app: App) -> None:
        texts = app.store.texts
        self._device = app.device
        self.may_be_erased = _may_be_erased(app.device)
        self.overtaken = names_or_count(
            [name_in(texts[key]) for key in app.store.tab_conflicts if key in texts]
        )
        self.banner = "overtaken" if self.overtaken else _banner(app)
        self.notice = app.notice if app.notice.text and not app.navigation.dialog else None
        step = undo_redo.next_step(app, app.undos)
        self.undo = _worded("Undo", step, app)
        # CSS animates only what was just played. The step's number makes two equal rolls differ.
        self.just_played = step.number if step and app.notice.text and step.only_play else 0
        self.redo = _worded("Redo", undo_redo.next_step(app, app.redos), app)

    @property
    def can_install(self) -> bool:
        """A browser keeps an offline copy only of a site that came by HTTPS, or from this computer."""
        device = self._device
        secure = re.match(r"https:|http://(localhost|127\.[\d.]+|\[::1\])[:/]", device.site_url)
        return bool(secure) and not device.installed and not device.is_saved_page


def _may_be_erased(device: Device) -> bool:
    """Safari clears a site that is not visited for seven days, unless it is an installed app."""
    return device.platform in ("ios", "safari") and not device.installed and not device.is_saved_page


def _banner(app: App) -> Literal["backup", "eviction", "update", ""]:
    device = app.device
    if app.backup_under_way is not None:
        return "backup"
    if _may_be_erased(device) and not app.store.info.warned_of_eviction and app.library.summaries():
        return "eviction"
    return "update" if device.update_ready else ""


def _worded(verb: str, step: Step | None, app: App) -> str:
    if step is None:
        return ""
    if step.whom and len(step.removes) == len(step.changes):
        return f"{verb} removes {step.whom}"
    if step.whom and app.notice.text == step.label:
        return f"{verb} changes {step.whom}"
    label = step.label.removeprefix(f"{step.whom}: ")
    return f"{verb} for {step.whom}: {label}" if step.whom else f"{verb}: {label}"
