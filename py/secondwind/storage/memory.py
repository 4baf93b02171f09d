"""A `Storage` that lasts as long as the process."""


class MemoryStorage:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str) -> None:
        self.texts[key] = text

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def everything(self) -> dict[str, str]:
        return dict(self.texts)
