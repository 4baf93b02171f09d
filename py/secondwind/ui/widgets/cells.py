"""Points as a row of cells, for a pool's bar and the roster's small tracks."""


def cells(most: int = 40, /, **points: int) -> list[str]:
    """A kind for each cell, in order. Past `most`, a cell stands for several points, and no kind vanishes."""
    scale = min(1, most / max(1, sum(points.values())))
    return [
        kind for kind, number in points.items() if number > 0 for _ in range(max(1, round(number * scale)))
    ]
