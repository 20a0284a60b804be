"""The one place where text becomes markup. Whatever is not `Markup` already is escaped."""

import re

from markupsafe import Markup, escape

# Emphasis travels inside ordinary strings, as control characters, so that sentences can be
# f-strings. They turn into tags only after the whole sentence has been escaped.
_EMPHASIS = re.compile("\x02(ink|a|b|mut|bad|good|dim)\x03(.*?)\x04", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def strong(text: object, tone: str = "ink") -> str:
    """Bold, in one of the tones: ink, a and b (the parents), mut, bad, good or dim."""
    return f"\x02{tone}\x03{plain(str(text))}\x04"


def plain(text: str) -> str:
    return _CONTROL.sub("", _EMPHASIS.sub(r"\2", text))


def rich(text: str, element: str = "b") -> Markup:
    """Escaped text, with its `strong` parts marked up."""
    safe = str(escape(text))
    if not safe.isprintable():
        safe = _CONTROL.sub("", _EMPHASIS.sub(rf'<{element} class="\1 em">\2</{element}>', safe))
    return Markup(safe)


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An element. In attribute names `_` stands for `-`; a value of None leaves one out."""
    spelled = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{spelled}>{''.join(map(escape, children))}</{name}>")


def _value(value: object) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else str(escape(value))
