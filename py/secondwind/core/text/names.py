"""Finding and sorting names as people expect: without regard to case or accents."""

import re
import unicodedata
from functools import lru_cache

# Latin, Greek and Cyrillic accents. The vowel signs of Hindi or Thai lie elsewhere, and tell words apart.
_ACCENT = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """For searching: "Éloise" is "eloise"."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()


@lru_cache(maxsize=1024)
def natural_key(name: str) -> tuple[str, ...]:
    """A sort key that puts Éloise before Zed, and Bandit 2 before Bandit 10."""
    return tuple(run.zfill(12) if run.isdecimal() else run for run in re.split(r"(\d+)", folded(name)))
