from pathlib import Path

from hypothesis import HealthCheck, settings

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
