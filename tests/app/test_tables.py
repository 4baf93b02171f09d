import pytest

from secondwind.files.records import key_of
from secondwind.rules.words import DAY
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
    gm.toggle(id=gm.named("Bandit").id)
    assert (
        gm.reloaded().play(move="spend", cost=2)
        == "Spend: Sir Aldric Thorne and Bandit. Sir Aldric Thorne is Tired −1"
    )
    assert [gm.named(name).play.stamina_marked for name in ("Sir Aldric Thorne", "Bandit")] == [3, 2]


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


def test_a_pasted_list_outlives_a_stray_escape(gm):
    form = {"text": "Seafaring (Mediocre): Sailing, Knots, Piloting"}
    gm.show(dialog="paste", args={"shelf": "groups"})
    gm.type_in(form=form, stay=True)
    gm.close()
    gm.show(dialog="paste", args={"shelf": "groups"})
    assert gm.app.place.dialog_typed == form
