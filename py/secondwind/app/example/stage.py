"""A GM's table that is in no storage, on which a story is played with the real moves."""

import json
from dataclasses import replace

from secondwind.app import npc_creation
from secondwind.campaign.chronicle.entry import ChronicleEntry, entry_for_move
from secondwind.core.campaign import Campaign, Encounter, GmTable
from secondwind.core.character import Character, Seat
from secondwind.core.refusal import Refusal
from secondwind.core.review import REVIEW_SUBJECTS
from secondwind.core.seating import seated_at_table
from secondwind.core.table import Table
from secondwind.files import moves, records, starter
from secondwind.files.arguments import call
from secondwind.games import GAMES


class Stage:
    """Characters go by their ids, each of which begins with the campaign's."""

    def __init__(self, id: str, game: str, name: str, table: GmTable) -> None:
        self._rules, self._table = replace(starter.rules(game), campaign=id, name=name), table
        self._parser = npc_creation.foe_parser_for(self.campaign)
        self.cast: dict[str, Character] = {}
        self.entries: list[ChronicleEntry] = []

    @property
    def campaign(self) -> Campaign:
        return Campaign(id=self._rules.campaign, rules=self._rules, table=self._table)

    def player(self, file: str, *, approved: bool = True) -> str:
        """Seats one of the example characters, who has handed in both papers."""
        fields = json.loads(next(each for each in starter.examples() if each.file == file).data())
        # Reading each file's own copy of the rules would take a third of the whole story's time.
        item = records.read_item(fields | {"rules": None})
        assert isinstance(item, Character)
        return self._admit(item.with_rules(self._rules), approved=approved)

    def suggested(self, name: str, concept: str) -> str:
        """Seats a character who is made from one of the game's concepts."""
        game, concepts = GAMES[self._rules.game], starter.content(f"{self._rules.game}-concepts")
        found = next(each for each in concepts if each["name"] == concept)
        blank = npc_creation.blank(self._rules, name=name)
        return self._admit(
            call(game.edits["suggest"], blank, {"concept": found["build"], "gear": found["gear"]})
        )

    def _admit(self, character: Character, *, approved: bool = True) -> str:
        review = character.review
        for paper in REVIEW_SUBJECTS:
            verdict = review.of(paper).submitted()
            if approved or paper == "background":
                verdict = verdict.ruled("approved", "", character.facts_for_review(paper))
            review = review.with_verdict(paper, verdict)
        return self._seat(replace(character, review=review))

    def foe(self, name: str, line: str) -> str:
        (band,) = self._parser.parse(line)
        return self._seat(replace(band.npc, name=name))

    def prepare(self, name: str, lines: str) -> None:
        bands = tuple(each.prepared() for each in self._parser.parse(lines))
        encounter = Encounter(name, lines, bands, records.digest(name))
        self._table = replace(self._table, encounters=(*self._table.encounters, encounter))

    def leave(self, *who: str) -> None:
        """Only the chronicle remembers them."""
        for id in who:
            del self.cast[id]

    def play(self, move: str, /, *who: str, private: bool = False, **arguments: object) -> None:
        """There are no dice here: a move that rolls must be told what they showed."""
        game, table = GAMES[self._rules.game], Table(self._table.moment, (*self.cast.values(),), frozenset())
        result = game.make(moves.from_form(game, move, who, arguments, private=private), table)
        if result.table.left_out:
            raise Refusal(" ".join(result.table.reasons_left_out().values()))
        self.cast = {each.id: each for each in result.table.characters}
        self._table = replace(self._table, moment=result.table.moment)
        self.entries += filter(None, [entry_for_move(result)])

    def write(self, text: str, *, private: bool = False) -> None:
        self.entries.append(ChronicleEntry(at=self._table.moment, text=text, private=private))

    def scene(self, title: str) -> None:
        self.entries.append(ChronicleEntry(at=self._table.moment, title=title))

    def end_session(self, title: str, recap: str, **awards: int) -> None:
        party = [id for id, each in self.cast.items() if not each.npc]
        self.play("award", *party, private=False, **awards)
        self.entries.append(
            ChronicleEntry(at=self._table.moment, ends_chapter=True, title=title, text=recap, awards=awards)
        )

    def _seat(self, character: Character) -> str:
        id = f"{self._rules.campaign}-{len(self.entries)}-{len(self.cast)}"
        seated = replace(character, id=id, seat=Seat(self.campaign.id))
        game, present = GAMES[seated.game], list(self.cast.values())
        (self.cast[id],) = seated_at_table(game, [seated], self._table.moment, present)
        return id
