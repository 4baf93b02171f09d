"""What `make build` wrote."""

import gzip

import pytest
import zstandard

from tests.browser.harness import DIST, ROOT

SITE = DIST / "site"


def test_the_saved_page_is_at_most_16_megabytes():
    assert (DIST / "second-wind.html").stat().st_size <= 16_000_000


@pytest.mark.parametrize("name", ["licences.txt", "second-wind.html"])
def test_both_builds_carry_the_licences(name):
    text = (SITE / name).read_text("utf-8")
    for words in [
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "SIL OPEN FONT LICENSE",
        "Apache License",
        "Pallets",
        "Lucide",
        "idiomorph",
        "segno",
    ]:
        assert words in text


def test_the_builders_paths_are_not_published():
    for path in [SITE / "index.html", SITE / "service-worker.js", *SITE.glob("static/*")]:
        unpack = {".bin": gzip.decompress, ".zst": zstandard.decompress}.get(path.suffix, bytes)
        content = unpack(path.read_bytes())
        assert f"{ROOT}/py".encode() not in content, path.name
