import pytest

from tests.support import Tab
from tests.ui.user import User


@pytest.fixture
def adept():
    """Fair Stamina and Good Power: 4 boxes and 10 points."""
    tab = Tab()
    tab.example("adept")
    return User(tab)
