"""Shapes as SVG paths. Every command is absolute, so every pair of numbers is a point, x + yj."""

import cmath
import re
from collections.abc import Callable, Sequence
from itertools import pairwise

_POINT = re.compile(r"(-?[\d.]+)[ ,](-?[\d.]+)")


def points_in(path: str) -> list[complex]:
    return [complex(float(x), float(y)) for x, y in _POINT.findall(path)]


def _written(point: complex) -> str:
    return f"{round(point.real)},{round(point.imag)}"


def mapped(path: str, change: Callable[[complex], complex]) -> str:
    return _POINT.sub(lambda found: _written(change(complex(float(found[1]), float(found[2])))), path)


def placed(path: str, centre: complex, scale: float) -> str:
    return mapped(path, lambda point: centre + point * scale)


def mirrored(half: str) -> str:
    return half + mapped(half, lambda point: -point.conjugate())


def repeated(petal: str, times: int) -> str:
    """Copies of it, turned evenly around the centre."""
    turns = (cmath.rect(1, cmath.tau * each / times) for each in range(times))
    return "".join(mapped(petal, turn.__mul__) for turn in turns)


def circle(centre: complex, radius: float) -> str:
    unit = (
        "M0,-100C55,-100 100,-55 100,0C100,55 55,100 0,100C-55,100 -100,55 -100,0C-100,-55 -55,-100 0,-100Z"
    )
    return placed(unit, centre, radius / 100)


def polygon(corners: Sequence[complex]) -> str:
    return f"M{' '.join(map(_written, corners))}Z" if corners else ""


def clipped(corners: Sequence[complex], frame: Sequence[complex]) -> Sequence[complex]:
    """The part of a polygon inside a convex, clockwise one. SVG's own clipping would need an element id."""
    for start, end in pairwise((*frame, frame[0])):
        depths = [(each, ((each - start) / (end - start)).imag) for each in corners]
        kept = []
        for (here, depth), (there, next_depth) in pairwise(depths + depths[:1]):
            if depth >= 0:
                kept.append(here)
            if depth * next_depth < 0:
                kept.append(here + (there - here) * depth / (depth - next_depth))
        corners = kept
    return corners
