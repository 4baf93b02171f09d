"""The app's topics, which are all that the relay carries."""

import re

_ID = "[0-9a-f]{16}"
_TOPIC = re.compile(rf"second-wind/{_ID}/((letter|update|here|gm-here|gone)/{_ID}|gone/gm)")
_WILDCARD = re.compile(rf"second-wind/{_ID}/(letter|here|gone)/\+")


def may_publish(topic: str | None) -> bool:
    return bool(_TOPIC.fullmatch(topic or ""))


def may_subscribe(topic: str) -> bool:
    return may_publish(topic) or bool(_WILDCARD.fullmatch(topic))
