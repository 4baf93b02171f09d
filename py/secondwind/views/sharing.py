"""A character's link, its QR code and its stat blocks."""

from functools import lru_cache
from io import BytesIO

from markupsafe import Markup

from secondwind.files.links import QR_CAPACITY, link
from secondwind.files.stat_block import facts, stat_block

__all__ = ["facts", "link", "qr_code", "stat_block"]


@lru_cache(maxsize=1)
def qr_code(text: str) -> Markup | None:
    """None if the text is more than a QR code can hold."""
    import segno

    if len(text.encode()) > QR_CAPACITY:
        return None
    # Trying all eight masks takes seconds in a browser, and compressed data reads well under any.
    code, svg = segno.make_qr(text, error="L", mask=0, boost_error=False), BytesIO()
    code.save(
        svg, kind="svg", xmldecl=False, svgns=False, omitsize=True, light="#fff", svgclass="qr", nl=False
    )
    return Markup(svg.getvalue().decode())
