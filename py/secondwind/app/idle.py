"""Work that waits until a screen is drawn. It goes in short steps, so that a tap can come between them."""

from collections.abc import Iterator

from secondwind.app.chronicle_reading import ChronicleReader
from secondwind.app.state import App
from secondwind.core.campaign import Campaign

# Each tap writes the whole journal, and a flush writes every record in it. This keeps their sum low.
_LONG_JOURNAL = 15_000


def idle_work(app: App) -> Iterator[None]:
    """Nothing depends on it but speed, so it can be dropped at any step."""
    app.store.flush(if_longer_than=_LONG_JOURNAL)
    shown = app.library.get(app.navigation.key)
    if isinstance(shown, Campaign) and app.navigation.route.tab == "chronicle":
        yield from ChronicleReader(app, shown).read_ahead()
