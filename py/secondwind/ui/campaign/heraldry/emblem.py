"""A coat as a small SVG: a shield or, in a modern game, a badge. Its colours are the stylesheet's."""

from dataclasses import dataclass
from functools import cache, lru_cache

from markupsafe import Markup

from secondwind.campaign.heraldry.coat import Coat
from secondwind.campaign.heraldry.item_coats import coat_of, coat_or_default
from secondwind.files.records import Item
from secondwind.ui.campaign.heraldry.charges import OUTLINES
from secondwind.ui.campaign.heraldry.outlines import clipped, placed, points_in, polygon

# Where a symbol goes: its centre as x + yj, and its scale.
Place = tuple[complex, float]


@dataclass(frozen=True)
class Frame:
    """A shield or a badge. `corners` is its `outline` as a polygon; the rim's stroke hides the difference."""

    name: str
    outline: str
    corners: str
    # The inner edge of a border ("bordure").
    inside: str
    # Symbols ("charges") are laid out for a shield. Another frame shifts and shrinks them by this much.
    shift: complex = 0
    scale: float = 1


SHIELD = Frame(
    "shield",
    "M-168,-190H168V-20Q168,130 0,192Q-168,130 -168,-20Z",
    "-168,-190 168,-190 168,-20 163,27 149,70 126,108 93,141 51,170 0,192"
    " -51,170 -93,141 -126,108 -149,70 -163,27 -168,-20",
    "M-124,-146H124V-20Q124,94 0,144Q-124,94 -124,-20Z",
)
BADGE = Frame(
    "badge",
    "M0,-192 172,-96V96L0,192 -172,96V-96Z",
    "0,-192 172,-96 172,96 0,192 -172,96 -172,-96",
    "M0,-142 128,-71V71L0,142 -128,71V-71Z",
    shift=20j,
    scale=0.86,
)

# For each design, the polygons in the second colour. They are too large, and are clipped to the frame.
_SHAPES = {
    "chief": ("-200,-200 200,-200 200,-92 -200,-92",),
    "chevron": ("0,-80 200,110 200,205 0,15 -200,205 -200,110",),
    "fess": ("-200,-52 200,-52 200,36 -200,36",),
    "bend": ("-200,-290 200,130 200,260 -200,-160",),
    "pale": ("-48,-200 48,-200 48,200 -48,200",),
    "cross": ("-38,-200 38,-200 38,-64 200,-64 200,12 38,12 38,200 -38,200 -38,12 -200,12 -200,-64 -38,-64",),
    "saltire": (
        "0,-70 200,-280 200,-176 50,-18 200,140 200,244 0,34 -200,244 -200,140 -50,-18 -200,-176 -200,-280",
    ),
    "per pale": ("0,-200 200,-200 200,200 0,200",),
    "per fess": ("-200,-12 200,-12 200,200 -200,200",),
    "per bend": ("-200,-225 200,195 200,200 -200,200",),
    "per chevron": ("0,-62 200,128 200,200 -200,200 -200,128",),
    "quarterly": ("0,-200 200,-200 200,-20 0,-20", "-200,-20 0,-20 0,200 -200,200"),
}
# For each design, where the symbols go: on the background, and on the second colour of a divided coat.
_ON_THE_FIELD: dict[str, tuple[Place, ...]] = {
    "one": ((-18j, 1.32),),
    "three": ((-78 - 98j, 0.64), (78 - 98j, 0.64), (66j, 0.72)),
    "bordure": ((-18j, 1.02),),
    "chief": ((32j, 1.02),),
    "chevron": ((-98 - 114j, 0.52), (98 - 114j, 0.52), (108j, 0.48)),
    "fess": ((-78 - 118j, 0.52), (78 - 118j, 0.52), (104j, 0.54)),
    "bend": ((88 - 108j, 0.58), (-68 + 62j, 0.52)),
    "pale": ((-105 - 44j, 0.5), (105 - 44j, 0.5)),
    "cross": ((-102 - 124j, 0.46), (102 - 124j, 0.46), (-84 + 62j, 0.37), (84 + 62j, 0.37)),
    "saltire": ((-136j, 0.42), (-118 - 18j, 0.39), (118 - 18j, 0.39), (112j, 0.42)),
    "per pale": ((-82 - 40j, 0.7),),
    "per fess": ((-78 - 98j, 0.64), (78 - 98j, 0.64)),
    "per bend": ((72 - 94j, 0.72),),
    "per chevron": ((-92 - 108j, 0.58), (92 - 108j, 0.58)),
    "quarterly": ((-82 - 102j, 0.6), (66 + 48j, 0.5)),
}
_ON_THE_OTHER_HALF: dict[str, tuple[Place, ...]] = {
    "per pale": ((82 - 40j, 0.7),),
    "per fess": ((78j, 0.7),),
    "per bend": ((-56 + 46j, 0.64),),
    "per chevron": ((76j, 0.68),),
    "quarterly": ((82 - 102j, 0.6), (-66 + 48j, 0.5)),
}


def frame_of(game: str) -> Frame:
    return BADGE if game != "deryni" else SHIELD


def emblem(item: Item) -> Markup:
    """Screen readers skip it, so put the name beside it. Its size is the CSS variable --emblem."""
    return drawn(coat_of(item), item.game)


def emblem_of(blazon: str, name: str, game: str) -> Markup:
    """For someone who is known here only by name."""
    return drawn(coat_or_default(blazon, name), game)


@lru_cache(maxsize=256)
def drawn(coat: Coat, game: str) -> Markup:
    frame = frame_of(game)
    return _svg(
        frame,
        (coat.field, frame.outline),
        (coat.second, _shape(coat.design, frame)),
        (coat.charge_tincture, _charges(coat.charge, _ON_THE_FIELD.get(coat.design, ()), frame)),
        (coat.field, _charges(coat.charge, _ON_THE_OTHER_HALF.get(coat.design, ()), frame)),
    )


def swatch(tincture: str, game: str) -> Markup:
    frame = frame_of(game)
    return _svg(frame, (tincture, frame.outline))


def _svg(frame: Frame, *layers: tuple[str, str]) -> Markup:
    """Each layer is a colour and a single path, since every node is compared on each tap."""
    paths = (f'<path class="{kind}" d="{path}"/>' for kind, path in (*layers, ("rim", frame.outline)) if path)
    attributes = f'aria-hidden="true" data-frame="{frame.name}" viewBox="-200 -200 400 400"'
    return Markup(f'<svg class="emblem" {attributes}>{"".join(paths)}</svg>')


@cache
def _charges(charge: str, places: tuple[Place, ...], frame: Frame) -> str:
    outline, scale = OUTLINES.get(charge, ""), frame.scale
    return "".join(placed(outline, (centre + frame.shift) * scale, size * scale) for centre, size in places)


@cache
def _shape(design: str, frame: Frame) -> str:
    if design == "bordure":
        return frame.outline + frame.inside
    shapes = ([point + frame.shift for point in points_in(each)] for each in _SHAPES.get(design, ()))
    return "".join(polygon(clipped(each, points_in(frame.corners))) for each in shapes)
