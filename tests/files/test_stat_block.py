from dataclasses import replace

from secondwind.files.stat_block import stat_block
from secondwind.site.check import check
from tests.support import Tab, example


def test_the_players_block_shows_only_what_is_ticked():
    adept = example("adept")
    assert stat_block(adept, ()) == "Lady Isaude Verrin (FUDGE Deryni)"
    assert stat_block(adept, {"Skills: Dance", "Background: Age"}).splitlines()[1:] == [
        "Background: Age 24",
        "Skills: Dance Fair",
    ]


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
    assert "- 2 focused points, where the limit is 1. Reason: Twenty years" in out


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
