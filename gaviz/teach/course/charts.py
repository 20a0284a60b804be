"""A chart block's chart, and its caption with the numbers filled in."""

import json
import re
import threading
from dataclasses import dataclass, field
from functools import lru_cache

from gaviz.core.settings import GavizError
from gaviz.lab.exhibit import Exhibit, Facts
from gaviz.lab.exhibits import exhibit
from gaviz.recipe import unknown
from gaviz.teach.course.model import Embed, Lesson
from gaviz.views.words import number, percent

_FACT = re.compile(r"\{(\w+)(%?)\}")


@dataclass
class _Shared:
    lock: threading.Lock = field(default_factory=threading.Lock)
    made: Exhibit | None = None


@lru_cache(maxsize=128)
def _shared(_: str) -> _Shared:
    return _Shared()


def exhibit_of(lesson: Lesson, block: Embed) -> Exhibit:
    """Computed once, even when a whole class opens the lesson at the same moment."""
    keys = {key: value for key, value in block.keys.items() if key != "say"}
    shared = _shared(json.dumps([lesson.runs, keys], default=str))
    with shared.lock:
        if shared.made is None:
            options = {key: keys[key] for key in keys.keys() - {"run", "set", "kind"}}
            shared.made = exhibit(keys.get("kind", "fitness"), lesson.recipe(block), options)
        made = shared.made
    if "say" not in block.keys:
        return made
    return made._replace(sentence=filled(block.keys["say"], made.facts), note="")


def filled(text: str, facts: Facts) -> str:
    """`{name}` becomes that fact, and `{name%}` shows it as a percentage."""

    def spell(found: re.Match[str]) -> str:
        name, as_share = found.groups()
        if name not in facts:
            raise unknown("fact", name, facts)
        if (value := facts[name]) is None:
            raise GavizError(f"{name} has no value in this chart.")
        if isinstance(value, bool):
            return "yes" if value else "no"
        return value if isinstance(value, str) else percent(value) if as_share else number(value, 3)

    return _FACT.sub(spell, " ".join(text.split()))
