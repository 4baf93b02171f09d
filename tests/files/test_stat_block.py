from dataclasses import replace

from secondwind.files.stat_block import facts, stat_block
from secondwind.site.check import check
from tests.support import Tab, deryni, example


def test_the_players_block_shows_only_what_is_ticked():
    adept = example("adept")
    assert stat_block(adept, ()) == "Lady Isaude Verrin (FUDGE Deryni)"
    assert stat_block(adept, {"skills:Dance", "background.age"}).splitlines()[1:] == [
        "Background: Age 24",
        "Skills: Dance Fair",
    ]


SECRETIVE = deryni(
    gifts=[{"name": "Additional Attribute Level"}] * 2,
    play={
        "fudge_points": 2,
        "modifiers": [{"name": "Curse"}, {"name": "Curse", "value": -2}, {"name": "Fudge Points"}],
        "long_term": [{"effect": "A cough"}, {"effect": "Fading Power"}],
    },
)


def test_each_tick_reveals_exactly_one_thing():
    every = facts(SECRETIVE)
    assert (
        len({fact.tick for fact in every})
        == len({(fact.section, fact.caption) for fact in every})
        == len(every)
    )
    for fact in every:
        shown = f"{fact.full_label} {fact.value}".strip()
        assert stat_block(SECRETIVE, {fact.tick}).splitlines()[1:] == [shown]


def test_the_condition_does_not_give_a_modifier_away():
    assert stat_block(SECRETIVE, {"fatigue.condition"}).splitlines()[1:] == ["Fatigue: Condition Fit"]


def test_a_tick_does_not_pass_to_a_namesake_when_its_own_fact_goes():
    (cough,) = (fact.tick for fact in facts(SECRETIVE) if fact.value == "A cough")
    cured = SECRETIVE.with_play(long_term=SECRETIVE.play.long_term[1:] * 2)
    assert stat_block(cured, {cough}) == "Bob (FUDGE Deryni)"


def test_a_name_cannot_pass_for_another_line_or_drive_a_terminal():
    block = stat_block(replace(example("mage"), name="X\nAttributes: Stamina 9\x1b[2J"))
    assert block.splitlines()[0] == "X Attributes: Stamina 9 [2J (VERS)"


def checked(tmp_path, capsys, text):
    (tmp_path / "file.json").write_text(text, "utf-8")
    return check(tmp_path / "file.json"), *capsys.readouterr()


def test_check_prints_the_block_and_the_bent_rules(tmp_path, capsys):
    tab = Tab()
    code, out, err = checked(tmp_path, capsys, tab.file_of(tab.example("spy")))
    assert (code, err) == (0, "")
    assert "Skills: Forgery Great" in out
    assert (
        "- 2 points for fewer but better skills (focused), where the limit is 1. Reason: Twenty years" in out
    )


def test_check_reads_a_backup(tmp_path, capsys):
    tab = Tab()
    tab.example("mage")
    tab.create_campaign(game="vers", name="Vael")
    code, out, _ = checked(tmp_path, capsys, tab.backup())
    assert code == 0
    assert "Teodric Vane (VERS)" in out
    assert "Vael (VERS campaign)" in out


def test_check_exits_2_with_the_cause(tmp_path, capsys):
    code, out, err = checked(tmp_path, capsys, "{")
    assert (code, out) == (2, "")
    assert "cut off" in err
    assert check(tmp_path / "missing.json") == 2
