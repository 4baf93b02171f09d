"""A character's link, its QR code and its stat blocks."""

from functools import lru_cache
from io import BytesIO

from markupsafe import Markup

from secondwind.files import links
from secondwind.files.stat_block import facts, stat_block
from secondwind.rules.character import Character
from secondwind.rules.refusal import Refusal

__all__ = ["facts", "link_or_reason", "qr_code", "stat_block"]


def link_or_reason(character: Character, site: str) -> links.Link | str:
    try:
        return links.link(character, site)
    except Refusal as refusal:
        return str(refusal)


@lru_cache(maxsize=1)
def qr_code(text: str) -> Markup:
    import segno

    # Trying all eight masks takes seconds in a browser, and compressed data reads well under any.
    code, svg = segno.make_qr(text, error="L", mask=0, boost_error=False), BytesIO()
    code.save(
        svg, kind="svg", xmldecl=False, svgns=False, omitsize=True, light="#fff", svgclass="qr", nl=False
    )
    return Markup(svg.getvalue().decode())
