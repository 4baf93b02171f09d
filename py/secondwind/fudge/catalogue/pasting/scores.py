"""A list of fatigue scores, where the period may stand beside the name: "Rowing (per hour): 1"."""

import re

from secondwind.mechanics.catalogue.pasting.lines import Line
from secondwind.mechanics.catalogue.pasting.reader import Reader

_PERIOD = re.compile(r"(.{1,200}) \((per [^()]+)\)")


class ScoreReader(Reader):
    def add_rows(self, line: Line, *rows: dict[str, str]) -> None:
        for row in rows:
            if rate := _PERIOD.fullmatch(row.get("name", "")):
                row |= {"name": rate[1], "cost": f"{row.get('cost', 1)} {rate[2]}"}
        super().add_rows(line, *rows)
