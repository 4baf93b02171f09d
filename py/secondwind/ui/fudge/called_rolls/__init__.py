"""A Fudge character's answer may take Fudge Points."""

from secondwind.core.record import Name
from secondwind.fudge.character import FudgeCharacter
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.mechanics.requests import Answer
from secondwind.ui.view import draws


@draws("fudge/called_rolls/dialogs/answer")
class AnswerWithLuck(Answer[FudgeCharacter]):
    def prepare(self, request: Name) -> None:
        super().prepare(request)
        self.luck = Luck(self.character, self.typed)
