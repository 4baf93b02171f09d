"""Runs inside the page, for double_tap.js: puts the app back as it was, far sooner than a reload would."""

import copy
import gc
import json
import time
from dataclasses import replace

import js
from pyodide.ffi import create_proxy

from secondwind.browser.device import js_object
from secondwind.browser.page import Page
from secondwind.browser.storage import WebStorage
from secondwind.startup import new_app
from secondwind.ui.render import draw

page = next(each for each in gc.get_objects() if isinstance(each, Page))
storages = WebStorage("localStorage"), WebStorage("sessionStorage")
kept, asked_of_device = {}, []

# What would leave the page is only counted.
for name in ("download", "copy", "share", "save_page", "print", "apply_update", "repair"):
    setattr(page.app.device, name, lambda *_, name=name, **__: asked_of_device.append(name))


def remember():
    kept.update(navigation=copy.deepcopy(page.app.navigation), drawing=draw(page.app))
    kept["library"] = page.app.library
    kept.update(
        notice=page.app.notice, pending_import=page.app.pending_import, backup=page.app.backup_under_way
    )


def restore(storage_was_put_back):
    if storage_was_put_back:
        page.app = new_app(*storages, page.app.device, page.app.rng, time.time)
        page.app.library.borrow(kept["library"])
    page.app.navigation, page.app.notice = copy.deepcopy(kept["navigation"]), kept["notice"]
    page.app.pending_import = replace(kept["pending_import"], generation=None)
    page.app.backup_under_way = kept["backup"]
    page.screen.show(kept["drawing"], typing=False)


def outcome():
    return json.dumps([vars(page.app.navigation), asked_of_device])


js.window.stage = js_object(**{each.__name__: create_proxy(each) for each in (remember, restore, outcome)})
