import pytest

from secondwind.storage.keep_both import both_texts


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        ("Rope", "Rope\nLamp", "Rope\nLamp"),
        ("Arrows 2", "Arrows 25", "Arrows 2\nArrows 25"),
        ("Axe\nSword\nRope", "Sword\nRope\nTorch", "Axe\nSword\nRope\nTorch"),
        ("Suspects\nBrin:\nlied", "Suspects\nCol:\nlied", "Suspects\nBrin:\nlied\nCol:\nlied"),
        ("Brin:\nlied\nAnn", "Brin:\nlied\nCol:\nlied", "Brin:\nlied\nAnn\nCol:\nlied"),
    ],
)
def test_every_added_line_is_kept_and_a_shared_one_once(first, second, both):
    assert both_texts(first, second) == both
