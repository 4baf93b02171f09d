"""An import that waits for the user to confirm it."""

from dataclasses import dataclass, field
from functools import cached_property

from secondwind.app.exchange.merge import Merge
from secondwind.core.campaign import Campaign
from secondwind.files.documents import FileContents


@dataclass
class PendingImport:
    opened_files: tuple[FileContents, ...] = ()
    # Why each file or record that is missing from them could not be read.
    unread: tuple[str, ...] = ()
    # The key of the record that was on screen. If it is a table, new characters sit down there.
    opened_on: str = ""
    # It is the data inside a saved page, which nobody asked to import.
    unasked: bool = False
    # Each item as it was sent, and merged with what the store held at that `generation`.
    generation: int | None = None
    as_sent: list[Merge] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)

    @property
    def is_a_backup(self) -> bool:
        return any(contents.from_storage for contents in self.opened_files)

    @cached_property
    def campaigns(self) -> list[Campaign]:
        return [each for file in self.opened_files for each in file.items if isinstance(each, Campaign)]

    @property
    def tables(self) -> set[str]:
        """The ids of the campaigns that come with their tables, as only those in a GM's backup do."""
        return {each.id for each in self.campaigns if each.table}

    @property
    def may_replace(self) -> bool:
        """Only one whole, readable backup may replace everything."""
        return not self.unread and [contents.kind for contents in self.opened_files] == ["backup"]
