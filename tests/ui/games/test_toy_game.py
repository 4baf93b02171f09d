"""A game with nothing but its rules and a line in the registry can be played."""

import subprocess
import sys
from pathlib import Path

import pytest

from secondwind.ui.games import views_of


@pytest.mark.slow
def test_it_is_played_alone_and_at_a_table():
    subprocess.run(
        [sys.executable, "-m", "tests.ui.games.toy_journey"], cwd=Path(__file__).parents[3], check=True
    )


def test_an_unknown_game_has_no_views():
    with pytest.raises(KeyError):
        views_of("chess")
