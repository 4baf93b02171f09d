"""The short cuts that a start and a tap take give what the long way gives."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup, escape

from secondwind.app.navigation import address_of
from secondwind.ui.compiling import printed
from secondwind.ui.markup import do, move
from secondwind.ui.render import draw
from secondwind.warm_up import rehearsal
from tests.support import Tab


@given(st.text("a&<>'\" é\n") | st.integers() | st.booleans() | st.none() | st.text("<b>").map(Markup))
def test_a_template_prints_what_markupsafe_would(value):
    assert printed(value) == escape(value)


def test_a_remembered_control_is_not_taken_for_one_that_only_equals_it():
    assert '"cost": 1' in move("spend", cost=1).__html__()
    with pytest.raises(TypeError, match="cost=True"):
        move("spend", cost=True)
    assert do("tell", text="a") is do("tell", text="a")


@pytest.mark.parametrize("example", ["adept", "mage"])
@pytest.mark.parametrize("screen", ["play", "build/attributes", "table"])
def test_a_rehearsal_changes_nothing(example, screen):
    tab = Tab()
    key = tab.example(example)
    tab.create_campaign(game=tab.here.game)
    campaign = tab.app.navigation.key
    tab.seat(key=campaign, character=key)
    tab.go(address=address_of(campaign if screen == "table" else key, screen))
    tab = tab.reloaded()
    before = draw(tab.app), dict(tab.shared.texts), dict(tab.session.texts), tab.everything

    assert list(rehearsal(tab.app))
    assert (draw(tab.app), tab.shared.texts, tab.session.texts, tab.everything) == before
