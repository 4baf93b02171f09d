"""A character's link, its QR code and its stat blocks."""

from functools import lru_cache
from io import BytesIO

from markupsafe import Markup

from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.files import links, markdown
from secondwind.files.records import key_of
from secondwind.files.stat_block import facts, stat_block
from secondwind.ui.character import CharacterPage
from secondwind.ui.view import Dialog, Page, draws


@draws("character/share")
class Share(CharacterPage[Character]):
    for_chat = staticmethod(markdown.lines)

    def prepare(self) -> None:
        self.whole, self.facts = stat_block(self.character), facts(self.character)
        self.public = stat_block(self.character, self.typed.get("known", ()))


@draws("dialogs/link")
class Link(Dialog):
    def prepare(self) -> None:
        self.character, site = self.app.character(self.key), self.app.device.site_url
        try:
            self.link, self.problem = links.link(self.character, site), ""
            self.code = qr_code(self.link.url) if site and self.link.fits_a_code else ""
        except Refusal as refusal:
            self.problem = str(refusal)


@draws("app/link")
class OpenedLink(Page):
    def prepare(self) -> None:
        """Each item, its stat block, and whether it is here already."""
        self.items = [
            (each, isinstance(each, Character) and stat_block(each), self.app.library.get(key_of(each)))
            for each in links.read(self.app.navigation.route.id).items
        ]


@lru_cache(maxsize=1)
def qr_code(text: str) -> Markup:
    import segno

    # Trying all eight masks takes seconds in a browser, and compressed data reads well under any.
    code, svg = segno.make_qr(text, error="L", mask=0, boost_error=False), BytesIO()
    code.save(
        svg, kind="svg", xmldecl=False, svgns=False, omitsize=True, light="#fff", svgclass="qr", nl=False
    )
    return Markup(svg.getvalue().decode())
