"""What the chronicle tells, to the GM and to the players."""

import json
from dataclasses import replace
from html import escape
from random import Random

import pytest
from markdown_it import MarkdownIt

from secondwind.files import documents
from secondwind.files.markdown import escaped
from secondwind.files.records import key_of
from tests.chronicled import ADEPT, PAGE, at_the_table, headlines, markdown, reading, the_fight, told
from tests.games.deryni.fighters import KNIGHT, PRIEST, fighter
from tests.support import Tab, vers


def test_a_group_action_is_one_entry_that_opens_to_each_ones_part():
    gm = at_the_table()
    gm.play(move="timed", cost=1, every=180, minutes=180, cause="March")
    gm.play(move="rest", minutes=60, who=["page", "knight"])
    march, rest = told(gm)
    assert (march.day, march.time, march.headline) == ("Day 1", "08:00", "March for 3 hours: the party")
    assert "Page: March for 3 hours, 1 per 3 hours. March: 1 Stamina, now Weary" in march.details[0].lines
    assert (rest.time, rest.headline) == ("11:00", "Rest for 1 hour: Knight and Page")


def test_a_whole_fight_is_one_entry_by_rounds():
    gm = at_the_table()
    the_fight(gm)
    gm.play(move="sleep")
    fight, sleep = told(gm)
    assert fight.headline == "A fight of 2 rounds: the party and Bandit ×3"
    assert fight.outcome == "Knight: Scratch. Priest: Hurt. Bandit 2: Critical, dying"
    assert [each.heading for each in fight.details] == ["Round 1", "Round 2"]
    blows = [line.partition(":")[0] for each in fight.details for line in each.lines if " hits " in line]
    assert blows == [
        "Knight hits Bandit 2 (Critical)",
        "Bandit 3 hits Knight (Scratch)",
        "Bandit hits Priest (Hurt)",
    ]
    assert sleep.headline == "A night's sleep: the party"


def test_a_line_or_a_gain_in_a_fight_does_not_split_it_and_two_fights_stay_two():
    gm = at_the_table()
    for _ in range(2):
        gm.play(move="start_combat")
        gm.add_line(text="The bridge burns.")
        gm.play(move="award", experience=1)
        gm.play(move="end_combat")
    assert [each.kind for each in told(gm)] == ["fight", "line", "growth"] * 2


def test_what_one_character_does_at_one_moment_is_one_entry():
    gm = at_the_table()
    for cause in ("Digging", "Climbing"):
        gm.play(key="character:knight", move="spend", cost=1, cause=cause)
    gm.play(key="character:page", move="spend", cost=1)
    assert headlines(gm) == [
        "Knight: Digging: 1 Stamina. Climbing: 1 Stamina, now Tired",
        "Page: Effort: 1 Stamina, now Weary",
    ]


def test_a_lone_player_has_no_chronicle():
    tab = Tab()
    tab.example()
    tab.play(move="spend", cost=1)
    assert not [key for key in tab.shared.texts if key.startswith("chronicle")]


def test_the_session_ends_with_awards_for_all_ticked_or_not_and_a_chapter():
    rich = replace(KNIGHT.with_play(fudge_points=14), id="rich", name="Rich")
    gm = at_the_table((rich, PRIEST, ADEPT, PAGE))
    gm.add_npc(name="Guide")
    gm.select(ids=[])
    gm.end_session(
        experience="3",
        fudge_points=" 1",
        own_experience={"page": "5", "adept": ""},
        title=" The ford ",
        recap="Wet.",
    )
    party = [gm.named(name) for name in ("Adept", "Page", "Rich", "Guide")]
    assert [(each.growth.points, each.play.fudge_points) for each in party] == [
        (3, 1),
        (5, 1),
        (3, 14),
        (0, 0),
    ]
    (chapter,) = reading(gm).chapters()
    assert (chapter.heading, chapter.recap) == ("Chapter 1: The ford", "Wet.")
    assert chapter.passages[0].headline == "Awarded 3 Experience Points and 1 Fudge Point: Adept and Priest"
    assert chapter.passages[0].outcome.startswith(
        "Page: Awarded 5 Experience Points and 1 Fudge Point. Rich: "
    )
    gm.undo()
    assert (gm.named("Page").growth.points, reading(gm).chapters()) == (0, [])


@pytest.mark.parametrize(
    "typed", [{"experience": "-1"}, {"fudge_points": "two"}, {"own_experience": {"page": "x"}}]
)
def test_a_mistyped_award_ends_nothing(typed):
    gm = at_the_table()
    assert gm.attempt("end_session", **typed).tone == "refused"
    assert reading(gm).chapters() == []


def test_only_npcs_who_are_put_away_are_deleted_with_the_session_and_their_story_stays():
    gm = at_the_table()
    the_fight(gm)
    gm.add_npc(name="Guide")
    gm.end_session(deleting=[gm.named("Bandit 2").id, gm.named("Guide").id, "page"])
    assert {"Guide", "Page", "Bandit"} <= (left := {each.title for each in gm.everything.values()})
    assert "Bandit 2" not in left
    assert "Bandit 2: Critical, dying" in markdown(gm)


def test_a_line_can_be_put_in_a_chapter_that_has_ended():
    gm = at_the_table()
    gm.end_session(experience=1)
    gm.add_line(text="Later")
    end = reading(gm).contents[0].end.id
    for text in ("First thought", "Second thought"):
        gm.add_line(text=text, before=end)
    first, second = reading(gm).chapters()
    assert [each.headline for each in first.passages][1:] == ["First thought", "Second thought"]
    assert [each.headline for each in second.passages] == ["Later"]


def test_the_order_holds_when_the_computers_clock_goes_back():
    gm = at_the_table()
    for text in "abc":
        gm.add_line(text=text)
        gm.time -= 86400
    assert headlines(gm) == ["a", "b", "c"]


def test_search_and_the_filter():
    gm = at_the_table()
    the_fight(gm)
    gm.add_line(text="Éloise hid in the mill.")
    gm.end_session(title="The ford", recap="The bishop knows.")
    gm.play(key="character:page", move="spend", cost=1, cause="Digging")
    assert headlines(gm, search=" ELOISE  mill") == ["Éloise hid in the mill."]
    assert [each.kind for each in told(gm, search="fails the death test")] == ["fight"]
    assert [(each.number, each.passages) for each in reading(gm, search="bishop").chapters()] == [(1, ())]
    assert reading(gm, search="private").chapters() == []
    assert [each.kind for each in told(gm, character="page")] == ["fight", "move"]
    assert [each.kind for each in told(gm, character="knight")] == ["fight"]


def test_a_search_finds_the_gms_words_in_any_chapter_and_old_moves_when_asked():
    gm = at_the_table()
    gm.play(move="spend", cost=1, cause="Rowing to the abbey")
    gm.add_line(text="The abbey is empty.")
    for _ in range(14):
        gm.end_session()
    assert (headlines(gm, search="abbey", chapters=""), reading(gm, search="abbey", chapters="").partial) == (
        ["The abbey is empty."],
        True,
    )
    assert len(headlines(gm, search="abbey")) == 2


def test_gains_made_on_a_phone_are_told_once_when_its_file_comes():
    gm, phone = at_the_table(), Tab()
    gm.end_session(experience=3)
    phone.receive(gm.file_of("character:page"))
    phone.play(move="raise_trait", trait="skill:riding")
    for _ in range(2):
        gm.receive(phone.file_of("character:page"))
        gm.attempt("finish_import")
    assert headlines(gm)[1:] == ["Page: Riding from Fair to Good, for 2 Experience Points"]


def test_a_vers_rank_that_is_changed_by_hand_is_logged_and_told_and_one_undo_takes_back_both():
    gm = at_the_table([vers(skills=[{"name": "Sword", "rank": 1}])], power_level="")
    gm.write("character:ann", "build.stamina", "4")
    gm.write("character:ann", "build.skills.0.name", "Blade")
    gm.write("character:ann", "build.skills.0.rank", "-1")
    assert headlines(gm) == ["Ann: Stamina: from rank 3 to 4", "Ann: Blade: from rank 1 to −1"]
    assert len(gm.named("Ann").play.log) == 2
    gm.undo()
    assert (len(gm.named("Ann").play.log), len(told(gm))) == (1, 1)


def test_a_vers_fight_runs_from_its_first_action_to_its_end():
    gm = at_the_table([vers(), vers(id="bo")])
    gm.play(move="roll", attribute="logic", who=["bo"], total=10)
    gm.play(move="act", ability={"pool": "fatigue"})
    gm.play(move="end_turn")
    gm.play(move="suffer", condition="wounded", who=["bo"])
    gm.play(move="end_fight")
    gm.end_session(title="Ash")
    _, fight = told(gm)
    assert (fight.day, fight.headline, fight.outcome) == ("", "A fight of 2 Turns: Ann and Bo", "Bo: Wounded")


class TestThePlayersVersion:
    def test_it_has_the_story(self):
        gm = at_the_table()
        the_fight(gm)
        gm.end_session(experience=3, title="The ford", recap="Three bandits.")
        text = markdown(gm, for_players=True)
        for words in ("Three bandits.", "Bandit 2: Critical, dying", "Wounded by Bandit: Hurt", "Awarded 3"):
            assert words in text
        assert "Knight hits Bandit 2 (Critical)" in text
        assert [sum for sum in ("dice", "Dodge", "damage") if sum in text] == []

    def test_it_is_the_same_whether_or_not_a_secret_thing_happened(self):
        """Two tables differ in the Adept's blood, and in everything that only the GM should know."""

        def evening(*, secrets):
            gm = at_the_table((KNIGHT, PAGE, ADEPT if secrets else fighter("adept", stamina="Mediocre")))

            def secretly(move, **arguments):
                if secrets:
                    gm.play(move=move, **{"who": ["adept"], **arguments})

            if secrets:
                gm.add_npc(name="Assassin")
                gm.add_npc(name="Victim")
                gm.add_line(text="The guide is false.", private=True)
            lurkers = [gm.named(name).id for name in ("Assassin", "Victim") if secrets]
            secretly("spend", cost=2, kind="magic", cause="Warding")
            secretly("use_power", power="compulsion", openly=True)
            secretly("roll_check", trait="attribute:power", difficulty="Fair", openly=True)
            secretly("roll_opposed", trait="skill:compulsion", opponent=0, openly=True)
            secretly("roll_check", trait="attribute:perception", difficulty="Fair", who=["knight", "page"])
            secretly("recover", pool="power", points=1)
            secretly("add_modifier", name="Poisoned", value=-1, who=["knight"])
            for trait in ("attribute:power", "skill:compulsion", "gift:healer"):
                secretly("raise_trait", trait=trait, free=True)
            gm.play(move="rest", minutes=60, who=["knight", "page", "adept", *lurkers])
            gm.play(move="start_combat", who=["knight", "page", "adept", *lurkers])
            secretly("strike", who=lurkers[:1], target=lurkers and lurkers[1], verdict="mortal")
            secretly("spend", cost=2, kind="magic")
            gm.play(move="mark_wound", who=["page"], level="scratch")
            gm.play(move="end_combat", who=["knight", "page", "adept", *lurkers])
            secretly("treat", who=["page"], wound="0", method="healing", healer="adept")
            if secrets:
                gm.play(
                    move="timed", who=["adept"], cost=1, every=60, minutes=60, kind="magic", cause="Wards"
                )
                gm.play(move="spend", who=["knight"], cost=1, cause="A tryst")
                gm.mark_private(entries=list(told(gm)[-1].ids), private=True)
            return gm

        with_secrets, without = evening(secrets=True), evening(secrets=False)
        assert markdown(with_secrets, for_players=True) == markdown(without, for_players=True)
        for secret in ("Warding", "Assassin", "false", "Poisoned", "Healer", "healing", "tryst", "Wards"):
            assert secret in markdown(with_secrets)
            assert not told(with_secrets, for_players=True, search=secret)

    def test_an_open_roll_is_in_it_with_who_passed(self):
        gm = at_the_table((KNIGHT, PAGE))
        gm.play(move="add_modifier", name="Poisoned", value=-20, who=["page"])
        gm.play(move="add_modifier", name="Blessed", value=20, who=["knight"])
        gm.play(move="roll_check", trait="attribute:perception", difficulty="Fair", openly=True)
        gm.play(move="roll_check", trait="skill:riding", difficulty="Fair", who=["page"], openly=True)
        group, alone = told(gm, for_players=True)
        assert (group.headline, group.outcome) == ("Perception against Fair", "Passed: Knight. Failed: Page")
        assert alone.headline == "Page: Riding against Fair, failed"
        assert "Poisoned" not in markdown(gm, for_players=True)

    def test_a_private_fight_stays_private_as_it_goes_on(self):
        gm = at_the_table()
        gm.play(move="start_combat")
        gm.mark_private(entries=list(told(gm)[0].ids), private=True)
        gm.play(move="mark_wound", who=["page"], level="scratch")
        assert told(gm, for_players=True) == []

    def test_no_file_for_a_player_holds_any_of_the_chronicle(self):
        gm = at_the_table()
        gm.add_line(text="The guide is false.")
        for key in gm.everything:
            assert "guide" not in gm.file_of(key).replace("guides", "")
            assert not documents.read(gm.device.given[-1]).pages


class TestMarkdown:
    RENDER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render
    PIECES = (*"\\`*_{}[]()<>#+-.!|~&=:1 ", "**", "1. ", "<b>", "&amp;", "[a](b)", "---", "word", "```", "![")

    def test_whatever_is_typed_comes_out_as_that_text(self):
        rng = Random(1)
        for _ in range(1500):
            text = " ".join("".join(rng.choices(self.PIECES, k=rng.randint(1, 5))).split()) or "x"
            plain = escape(text, quote=False)
            assert self.RENDER(escaped(text)) == f"<p>{plain}</p>\n"
            assert self.RENDER(f"## {escaped(text)}") == f"<h2>{plain}</h2>\n"
            assert self.RENDER(f"- {escaped(text)}") == f"<ul>\n<li>{plain}</li>\n</ul>\n"

    def test_no_name_title_line_or_recap_adds_to_its_structure(self):
        nasty = "# a\n===\n\n    <script>*b*\n> c\r\n- [d](e)"
        gm = at_the_table((replace(KNIGHT, name=nasty), PAGE))
        gm.play(move="spend", cost=1, cause=nasty)
        gm.add_line(text=nasty)
        gm.end_session(title=nasty, recap=nasty)
        tags = [
            each.tag for each in MarkdownIt().parse(markdown(gm)) if each.nesting >= 0 and each.tag != "p"
        ]
        assert [tag for tag in tags if tag] == ["h1", "h2", "h3", "ul", "li", "ul", "li", "li", "li"]
        assert not [each for each in ("<script>", "<em>", "<a ") if each in self.RENDER(markdown(gm))]

    def test_its_shape(self):
        gm = at_the_table((KNIGHT, PAGE))
        gm.play(move="spend", cost=1, cause="Rowing")
        gm.add_line(text="Rain.", private=True)
        gm.end_session(title="The ford", recap="One.\nTwo.\n\nThree.")
        assert markdown(gm, in_detail=False) == (
            "# The Marches\n\n**The GM's version, with its secrets.**\n\n"
            "## Chapter 1: The ford\n\nOne.  \nTwo.\n\nThree.\n\n### Day 1\n\n"
            "- **08:00** Rowing: Knight and Page\n- **08:00** *(private)* Rain.\n"
        )


def test_an_entry_from_a_later_release_is_kept_and_shown_only_to_the_gm():
    gm = at_the_table()
    gm.play(key="character:page", move="spend", cost=1)
    gm.app.store.flush()
    key = f"chronicle:{gm.here.id}:0"
    gm.shared.texts[key] = (
        gm.shared.texts[key].replace('"charged"', '"cursed"').replace('"shares"', '"omen":7,"shares"')
    )
    gm = gm.reloaded()
    gm.mark_private(key=key_of(gm.named("The Marches")), entries=list(told(gm)[0].ids), private=True)
    gm.mark_private(key=key_of(gm.named("The Marches")), entries=list(told(gm)[0].ids), private=False)
    gm.app.store.flush()
    assert json.loads(gm.shared.texts[key])["entries"][0]["omen"] == 7
    assert (len(told(gm)), told(gm, for_players=True)) == (1, [])


def test_a_march_is_told_for_as_long_as_it_lasted():
    gm = at_the_table((KNIGHT, PAGE))
    gm.play(move="timed", cost=1, every=60, minutes=180, cause="March")
    for for_players in (False, True):
        (march,) = told(gm, for_players=for_players)
        assert (march.headline, march.outcome) == ("March for 3 hours: Knight", "Page: March for 2 hours")


def test_a_year_passes_for_all_and_names_the_birthdays():
    gm = at_the_table((fighter("al"), fighter("bo"), PAGE))
    gm.write("character:al", "build.age", "")
    gm.play(move="pass_year")
    (year,) = told(gm)
    assert (year.headline, year.outcome.endswith("Page: Turns 14")) == ("Passing 365 days: the party", True)


def test_a_tie_is_no_failure():
    gm = at_the_table()
    gm.play(
        move="roll_opposed", who=["page"], trait="skill:riding", opponent=0, roll=0, their_roll=0, openly=True
    )
    assert headlines(gm, for_players=True) == ["Page: Riding, opposed, tied"]


def test_a_vers_action_by_itself_is_no_fight():
    gm = at_the_table([vers()])
    gm.play(move="act", ability={"name": "Climb"})
    assert [each.kind for each in told(gm)] == ["move"]


@pytest.mark.parametrize("carrier", ["file", "backup"])
def test_whatever_a_phone_does_to_its_growth_is_told(carrier):
    gm, phone = at_the_table(), Tab()
    phone.receive(gm.file_of("character:page"))
    for move, arguments in [
        ("award", {"experience": 2}),
        ("raise_trait", {"trait": "skill:riding"}),
        ("take_back_gain", {"gain": "0"}),
        ("birthday", {}),
    ]:
        phone.play(move=move, **arguments)
        gm.receive(phone.backup() if carrier == "backup" else phone.file_of("character:page"))
        gm.finish_import()
    assert [each.split()[1] for each in headlines(gm)] == ["Awarded", "Riding", "Taken", "Turns"]


def test_all_of_one_characters_doings_are_made_private_together():
    gm = at_the_table()
    for cause in ("Digging", "Rowing"):
        gm.play(move="spend", who=["knight"], cost=1, cause=cause)
    gm.mark_private(entries=list(told(gm)[0].ids), private=True)
    gm.play(move="spend", who=["knight"], cost=1, cause="Sprint")
    assert (len(told(gm)), headlines(gm, for_players=True)) == (2, ["Knight: Sprint"])
