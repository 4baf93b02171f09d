import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.core.text.formatting import DAY
from secondwind.files.records import key_of
from tests.support import Tab


@pytest.fixture
def gm():
    tab = Tab()
    knight = tab.example()
    tab.create_campaign(game="deryni", name="Marches")
    tab.seat(character=knight)
    tab.add_npc(name="Bandit", stamina="Good")
    return tab


def test_the_party_is_selected_until_the_gm_ticks_others(gm):
    gm.play(move="spend", cost=1)
    gm.toggle(ids=[gm.named("Bandit").id])
    assert (
        gm.reloaded().play(move="spend", cost=2)
        == "Spend: Sir Aldric Thorne and Bandit. Sir Aldric Thorne is Tired −1"
    )
    assert [gm.named(name).play.stamina_marked for name in ("Sir Aldric Thorne", "Bandit")] == [3, 2]


def test_ticking_the_party_takes_in_whoever_joins_later(gm):
    campaign = gm.app.navigation.key
    gm.select(ids=[])
    gm.select(ids=[gm.named("Sir Aldric Thorne").id])
    gm.seat(key=campaign, character=gm.example("page"))
    gm.play(key=campaign, move="spend", cost=1)
    marked = {each.title: each.play.stamina_marked for each in gm.app.library.seated(gm.app.item(campaign))}
    assert marked == {"Sir Aldric Thorne": 1, "Wat Fenner": 1, "Bandit": 0}


def test_copies_of_an_npc_number_themselves_and_come_fresh(gm):
    gm.play(key=key_of(gm.named("Bandit")), move="spend", cost=2)
    for name in ("Bandit", "Bandit 2", "Bandit"):
        gm.duplicate(key=key_of(gm.named(name)))
    seated = gm.app.library.seated(gm.here)
    assert [each.title for each in seated[1:]] == ["Bandit", "Bandit 2", "Bandit 3", "Bandit 4"]
    assert [(each.stamina_boxes, each.play.stamina_marked) for each in seated[1:3]] == [(5, 2), (5, 0)]


def test_time_passed_on_a_seated_characters_tracker_is_the_tables(gm):
    gm.play(key=key_of(gm.named("Bandit")), move="sleep")
    assert gm.here.table.moment.clock == gm.named("Sir Aldric Thorne").play.moment.clock == 16 * 60


def test_someone_put_away_catches_up_on_coming_back(gm):
    bandit = gm.named("Bandit")
    gm.put_away(who=[bandit.id])
    gm.play(move="pass_days", days=2)
    assert gm.named("Bandit").play == bandit.play
    gm.bring_back(characters=[key_of(bandit)])
    assert gm.named("Bandit").play.moment == gm.here.table.moment


def test_a_move_to_another_table_keeps_how_long_ago_each_note_was(gm):
    gm.play(move="spend", cost=3)
    gm.play(move="pass_days", days=2)
    gm.create_campaign(game="deryni", name="Court")
    gm.seat(character=key_of(gm.named("Sir Aldric Thorne")))
    play = gm.named("Sir Aldric Thorne").play
    assert (play.moment.clock, play.moment.clock - play.long_term[0].at) == (480, 2 * DAY)
    assert gm.app.library.seated(gm.named("Marches")) == [gm.named("Bandit")]


def test_deleting_a_campaign_keeps_its_characters_playable(gm):
    gm.delete()
    gm.play(key=key_of(gm.named("Bandit")), move="sleep")
    assert gm.named("Sir Aldric Thorne").play.moment.clock == 480


def test_hours_and_minutes_add_up(gm):
    gm.play(move="rest", minutes={"hours": "1.5", "minutes": "15"})
    assert gm.here.table.moment.clock == 480 + 105
    assert gm.attempt("play", move="rest", minutes={"hours": "-1"}).tone == "refused"


def test_a_sentry_is_not_said_to_sleep(gm):
    text = gm.play(move="sleep", meanwhile={gm.named("Bandit").id: "score:forced-march"})
    assert text == "Sleep: Sir Aldric Thorne. Bandit is Weary −3"


def test_a_group_move_names_those_it_leaves_out_and_why(gm):
    bandit, knight = gm.named("Bandit"), gm.named("Sir Aldric Thorne")
    gm.play(move="spend", cost=5, who=[bandit.id])
    assert gm.play(move="timed", cost=1, every=60, minutes=60, cause="March", who=[bandit.id, knight.id]) == (
        "Sir Aldric Thorne: March for 1 hour: 1 Stamina. "
        "Left out: Bandit is Exhausted and cannot keep at anything"
    )


def test_several_who_are_left_out_are_named_before_their_reasons(gm):
    gm.duplicate(key=key_of(gm.named("Bandit")))
    knight, *bandits = (each.id for each in gm.app.library.seated(gm.here))
    gm.play(move="start_combat", who=bandits)
    assert gm.play(move="start_combat", who=[knight, *bandits]).split(". ")[1:] == [
        "Left out: Bandit and Bandit 2",
        "Bandit is in a fight already",
        "Bandit 2 is in a fight already",
    ]


def test_a_sentry_who_cannot_keep_watch_is_named(gm):
    bandit = gm.named("Bandit").id
    gm.play(move="spend", cost=5, who=[bandit])
    text = gm.play(move="sleep", meanwhile={bandit: "score:keeping-watch"})
    assert text.endswith("Left out: Bandit is Exhausted and cannot keep at anything")


def test_a_vers_group_move_names_those_it_leaves_out():
    gm = Tab()
    gm.create_campaign(game="vers", name="Vael")
    for name in ("Ghoul", "Wight"):
        gm.add_npc(name=name, stamina=3, resolve=1)
    ghoul, wight = (gm.named(name).id for name in ("Ghoul", "Wight"))
    gm.play(move="act", ability={"pool": "fatigue"}, who=[ghoul])
    assert gm.play(move="breather", who=[ghoul, wight]).endswith(
        "Left out: A Breather takes a whole Turn, and Ghoul has acted in this one"
    )


def test_the_bar_begins_with_the_stop_and_the_total():
    tab = Tab()
    tab.example()
    assert tab.play(move="timed", cost=1, every=60, minutes=330, cause="March") == (
        "Stopped 30 minutes short, at Day 1, 13:00. March for 5 hours: 5 Stamina, now Exhausted. "
        "Noted under Long-term fatigue"
    )


@pytest.mark.parametrize("place", ["table", "away", "alone"])
def test_a_roll_is_private_if_the_character_sits_at_the_gms_table(gm, place):
    knight = gm.named("Sir Aldric Thorne")
    if place == "away":
        gm.put_away(who=[knight.id])
    elif place == "alone":
        gm.unseat(character=key_of(knight))
    gm.play(key=key_of(knight), move="spend", cost=1)
    gm.play(key=key_of(knight), move="roll_check", trait="attribute:perception", difficulty="Fair")
    log = gm.reloaded().named(knight.title).play.log
    assert [line.private for line in log[-2:]] == [False, place != "alone"]


def test_a_pasted_list_outlives_a_stray_escape(gm):
    form = {"text": "Seafaring (Mediocre): Sailing, Knots, Piloting"}
    gm.show(dialog="paste", args={"list_id": "groups"})
    gm.type_in(form=form, keep_dialog=True)
    gm.close()
    gm.show(dialog="paste", args={"list_id": "groups"})
    assert gm.app.navigation.dialog_typed == form


def test_a_long_term_note_is_found_though_another_tab_has_deleted_the_one_before(gm):
    knight = key_of(gm.named("Sir Aldric Thorne"))
    for _ in range(3):
        gm.play(move="spend", cost=3)
        gm.play(move="sleep")
    first, second, third = gm.app.item(knight).play.long_term
    pin = refs_of((first, second, third))[2]
    gm.beside().play(key=knight, move="delete_note", note=0)
    gm.play(key=knight, move="rule_on_warning", note=pin, effect="A cough")
    assert [(each.at, each.effect) for each in gm.app.item(knight).play.long_term] == [
        (second.at, ""),
        (third.at, "A cough"),
    ]
