from collections.abc import Mapping

from secondwind.app.state import App


def writes(app: App, held: Mapping[str, str], campaigns: list[str], *, replacing: bool) -> dict[str, str]:
    return app.sync.restore_records(held, campaigns, replacing=replacing)
