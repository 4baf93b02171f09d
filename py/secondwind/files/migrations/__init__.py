"""From each version of the format to the next. A step works on plain JSON, and never on today's model."""

from collections.abc import Callable, Mapping

from secondwind.files.migrations import version_1, version_2
from secondwind.files.migrations.version_1 import Fields

# By the version that each starts from: (the document's kind, its fields) -> its fields in the next version.
STEPS: Mapping[int, Callable[[str, Fields], Fields]] = {1: version_1.to_version_2, 2: version_2.to_version_3}
