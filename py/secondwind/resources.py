"""The starter content and examples under assets/."""

import pkgutil
from pathlib import Path

_IN_CHECKOUT = Path(__file__).parents[2] / "assets"


def read(path: str) -> bytes:
    """Reads a file such as "content/x.json". Outside a checkout, it is inside the package."""
    try:
        packaged = pkgutil.get_data("secondwind", f"assets/{path}")
    except OSError:
        packaged = None
    return (_IN_CHECKOUT / path).read_bytes() if packaged is None else packaged
