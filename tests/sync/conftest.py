import pytest

from tests.party import Party


@pytest.fixture(params=[True, False], ids=["live", "by hand"])
def party(request):
    return Party(live=request.param)


@pytest.fixture
def live():
    return Party()


@pytest.fixture
def apart():
    return Party(live=False)
