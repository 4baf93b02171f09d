"""Python runs this as it starts in the browser, or for the snapshot. It spares a first visit some compiling.

`dataclasses` generates each class's methods as source and compiles them, which takes a quarter of a second
for the app. The build caches the compiled code, and ships it in the library that a first visit starts from.
"""

import dataclasses
import marshal
import sys
import zipimport
from contextlib import suppress
from hashlib import sha256
from types import CodeType
from typing import Any

FILE = "generated.bin"
# By the hash of the source.
compiled: dict[bytes, CodeType] = {}


def _exec(source: str, *namespaces: Any) -> None:
    key = sha256(source.encode()).digest()[:12]
    if key not in compiled:
        compiled[key] = compile(source, "<string>", "exec")
    exec(compiled[key], *namespaces)


if isinstance(loader := sys.modules[__name__].__loader__, zipimport.zipimporter):
    with suppress(OSError):
        compiled |= marshal.loads(loader.get_data(FILE))
    vars(dataclasses)["exec"] = _exec
