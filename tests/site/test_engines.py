"""The browser that `make engines` picks, among imitations that only tell their version."""

import pytest

from tests.engines.chrome import chrome_for


@pytest.mark.parametrize(
    ("chrome", "chromium", "picked"),
    [(140, 140, "google-chrome"), (141, 140, "chromium")],
    ids=["GitHub's runner", "Debian's driver"],
)
def test_chrome_is_preferred_if_the_driver_fits_it(tmp_path, monkeypatch, chrome, chromium, picked):
    for name, version in {"google-chrome": chrome, "chromium": chromium, "chromedriver": 140}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho '{name} {version}.0.7339.80'")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert chrome_for(str(tmp_path / "chromedriver")) == str(tmp_path / picked)
