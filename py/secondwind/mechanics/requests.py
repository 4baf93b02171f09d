"""Requests: the table waits for someone's roll or choice, as when a player must defend.

A request is stored with the character's seat, so it survives a reload, is undone with its move, and is in no
player's file. The player answers from her phone, or the GM answers for her. The first answer counts.
"""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self

from secondwind.core.character import Character
from secondwind.core.event import Event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Count, Id, Name
from secondwind.core.refusal import Refusal
from secondwind.core.table import C, Table
from secondwind.core.text.formatting import names_or_count

MOST_WAITING = 8


class Choice(NamedTuple):
    """One way to answer."""

    key: str
    label: str
    detail: str = ""


class Answer(NamedTuple):
    """`roll` is what real dice showed, and `luck` the points spent on it."""

    choice: str
    dice: Dice
    roll: int | None
    luck: int


class Request(Event):
    """Its sentence is the question. Each kind is marked with `@event`, so that it can be saved."""

    # It is put to several at once, and the GM keeps their answers in sight until she is done with them.
    TO_A_GROUP: ClassVar[bool] = False

    # That of the move which made it.
    id: Id = field(default="", kw_only=True)
    answered_by: Literal["", "gm", "player"] = field(default="", kw_only=True)

    def choices(self, character: Any) -> Sequence[Choice]:
        """The likeliest first."""
        raise NotImplementedError

    def totals(self, character: Any) -> Sequence[int]:
        """What real dice can show. Empty if nothing is rolled."""
        return ()

    def resolve(self, table: Table[Any], character: Any, answer: Answer) -> tuple[Table[Any], Self]:
        """The table after the answer, and this request with whatever it keeps of that."""
        raise NotImplementedError

    def as_its_player_sees(self) -> Self:
        return self

    def result(self, character: Any) -> Event | None:
        """For the GM's list of a group's answers."""
        return None

    def score(self, character: Any) -> int:
        """The highest is first in that list."""
        return 0


def requests_of(character: Character) -> list[Request]:
    return [each for each in character.seat.requests if isinstance(each, Request)]


def waiting(character: Character) -> list[Request]:
    """The table waits for nobody who has been put away."""
    return [each for each in requests_of(character) if not (each.answered_by or character.seat.away)]


def with_requests(character: C, requests: Sequence[Event]) -> C:
    if tuple(requests) == character.seat.requests:
        return character
    return character.copy_with(seat=replace(character.seat, requests=tuple(requests)))


def ask(table: Table[C], character: C, request: Request) -> C:
    """An answered request stays until the next of its kind, so that a second answer learns of the first."""
    if len(waiting(character)) >= MOST_WAITING:
        raise Refusal(f"The table waits for {MOST_WAITING} answers from {character.title} already.")
    kept = [each for each in requests_of(character) if not (each.answered_by and each.tag == request.tag)]
    return with_requests(character, [*kept, replace(request, id=table.move_id)])


def ask_the_selected(table: Table[C], request: Request) -> Table[C]:
    def asking(each: C) -> C:
        each.require_able()
        request.choices(each)
        return ask(table, each, request)

    after = table.each(asking)
    names = [each.title for each in after.actors if each.id not in after.left_out]
    return after.summed_up(f"Asked {names_or_count(names)}: {request.sentence()}")


def find(character: Character, id: str) -> Request:
    """One that still waits."""
    request = next((each for each in requests_of(character) if each.id == id), None)
    if request is None:
        raise Refusal("The table no longer waits for that.")
    if request.answered_by:
        whose = "The GM" if request.answered_by == "gm" else f"The player of {character.title}"
        raise Refusal(f"{whose} answered first, and that answer counts.")
    return request


@move(intent="any-time", on_a_phone={"answered_by": "player"}, title="Answer")
def answer(
    table: Table[C],
    dice: Dice,
    request: Name,
    choice: Name = "",
    *,
    roll: int | None = None,
    luck: Count = 0,
    answered_by: Literal["gm", "player"] = "gm",
) -> Table[C]:
    """With no `choice`, the likeliest."""
    character = table.only_actor("One character answers at a time.")
    asked = find(character, request)
    keys = [each.key for each in asked.choices(character)]
    if choice and choice not in keys:
        raise Refusal(f"That is not one of the choices that {character.title} has.")
    after, kept = asked.resolve(table, character, Answer(choice or keys[0], dice, roll, luck))
    character, kept = after.seated(character.id), replace(kept, answered_by=answered_by)
    requests = [kept if each is asked else each for each in character.seat.requests]
    return after.with_characters([with_requests(character, requests)])


@move(by="gm")
def withdraw(table: Table[C], request: Name) -> Table[C]:
    """From all who were asked, whether they have answered or not."""
    found = [each for one in table.characters for each in requests_of(one) if each.id == request]
    if not found:
        raise Refusal("The table no longer waits for that.")
    others = ((one, [each for each in requests_of(one) if each.id != request]) for one in table.characters)
    verb = "Done with" if all(each.answered_by for each in found) else "No longer asked"
    after = table.with_characters(with_requests(*each) for each in others)
    return after.summed_up(f"{verb}: {found[0].sentence()}")


def without_kind(character: C, kind: type[Request]) -> C:
    return with_requests(character, [each for each in character.seat.requests if not isinstance(each, kind)])
