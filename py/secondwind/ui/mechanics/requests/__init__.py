"""Answering a request, and the GM's list of those that wait."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from secondwind.core.announcement import RollNews
from secondwind.core.character import Character
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.table import C
from secondwind.files.records import key_of
from secondwind.mechanics import requests
from secondwind.mechanics.requests import Choice, Request
from secondwind.ui.markup import Control, move, show
from secondwind.ui.view import TableDialog, among, draws

_IN_A_ROW = 4


class Question:
    """One request with its buttons, which are the same for the player and for the GM."""

    def __init__(self, character: Character, request: Request) -> None:
        self.character, self.request = character, request
        self.result = request.result(character) if request.answered_by else None
        self.news = RollNews(self.result, character.title) if self.result and self.result.throws() else None

    @cached_property
    def _choices(self) -> Sequence[Choice]:
        """Empty if the sheet has lost what was asked for."""
        try:
            return self.request.choices(self.character)
        except Refusal:
            return []

    @property
    def buttons(self) -> list[tuple[Choice, Control]]:
        tap = answering(self.character, self.request)
        return [(each, tap.given(choice=each.key)) for each in self._choices[:_IN_A_ROW]]

    @property
    def has_more_choices(self) -> bool:
        return len(self._choices) > _IN_A_ROW

    @property
    def more(self) -> Control | None:
        if not self.request.totals(self.character):
            return None
        return show("answer", key=key_of(self.character), request=self.request.id)


def answering(character: Character, request: Request) -> Control:
    """A roll that the GM makes for a player is still that player's to see."""
    return move("answer", key=key_of(character), request=request.id, openly=not character.npc)


class Asked(NamedTuple):
    """One request, and all who have it. Those who have answered come first, the best at the top."""

    request: Request
    questions: list[Question]

    @property
    def answers(self) -> int:
        return sum(bool(each.request.answered_by) for each in self.questions)


def open_requests(characters: Iterable[Character]) -> list[Asked]:
    found: dict[str, list[Question]] = {}
    for character in characters:
        for each in requests.requests_of(character):
            if each.TO_A_GROUP or not each.answered_by:
                found.setdefault(each.id, []).append(Question(character, each))
    return [
        Asked(
            each[0].request, sorted(each, key=lambda one: (not one.result, -one.request.score(one.character)))
        )
        for each in found.values()
    ]


@draws("mechanics/requests/dialogs/answer")
class Answer(TableDialog[C]):
    def prepare(self, request: Name) -> None:
        self.character = character = self.actors[0]
        self.request = asked = requests.find(character, request)
        self.choices = {each.key: f"{each.label} {each.detail}".strip() for each in asked.choices(character)}
        self.choice = among(self.choices, self.typed.get("choice"))
        self.on_enter = tap = answering(character, asked)
        self.totals = [(total, tap.given(roll=total)) for total in asked.totals(character)]
