import pytest

from tests.party import Party
from tests.sync.together import Together


@pytest.fixture(params=[True, False], ids=["live", "by hand"])
def party(request):
    return Party(live=request.param)


@pytest.fixture
def live():
    return Party()


@pytest.fixture
def apart():
    return Party(live=False)


@pytest.fixture
def table(live):
    return Together(live)
