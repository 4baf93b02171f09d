import gc
from pathlib import Path

from hypothesis import HealthCheck, settings

from tests.support import seeds

# Seeded and quick, so that a failure is the code's and repeats.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--cases", type=Path, default=Path(__file__).parent / "cases", help="a folder of worked cases"
    )


def pytest_collection_modifyitems(items):
    """The many short tests of the rules go last, so that the workers end together."""
    items.sort(key=lambda item: item.nodeid.startswith(("tests/fudge/", "tests/games/")))


def pytest_runtest_setup(item):
    """So that a test rolls the same dice alone as among the others."""
    seeds.seed(item.nodeid)


def pytest_collection_finish():
    """What is loaded by now lives for good, and the collector would walk it thousands of times."""
    gc.freeze()
    gc.set_threshold(50_000)
