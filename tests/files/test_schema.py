import json
from pathlib import Path

import jsonschema
import pytest

from secondwind.site.schema import character_schema
from tests.support import Tab

PUBLISHED = json.loads((Path(__file__).parents[2] / "docs/character.schema.json").read_bytes())


def test_the_published_schema_is_the_models():
    assert character_schema() == PUBLISHED, (
        "Run: python -m secondwind.site.schema > docs/character.schema.json"
    )


@pytest.mark.parametrize(
    ("name", "move"), [("spy", {"move": "start_combat"}), ("mage", {"move": "breather"})]
)
def test_it_accepts_what_the_app_writes_and_no_wrong_value(name, move):
    tab = Tab()
    key = tab.example(name)
    tab.play(**move)
    data = json.loads(tab.file_of(key))
    jsonschema.validate(data, PUBLISHED)
    data["play"]["moment"]["turn"] = 0
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, PUBLISHED)
