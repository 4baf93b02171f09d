"""The browserless tab must not let a broken check pass."""

import pytest

from tests.support import Tab


def test_a_property_that_fails_is_not_taken_for_an_action():
    class Broken(Tab):
        @property
        def side(self):
            return self.app.no_such_thing

    with pytest.raises(AttributeError, match="no_such_thing"):
        _ = Broken().side
