"""`Tab` takes any unknown name for an action, which must not hide a mistake in a test or in the app."""

import pytest

from tests.support import Tab


def test_a_propertys_attribute_error_is_raised_and_not_taken_for_an_action():
    class Mistaken(Tab):
        @property
        def title(self):
            return self.app.no_such_thing

    with pytest.raises(AttributeError, match="'App' object has no attribute 'no_such_thing'"):
        _ = Mistaken().title
