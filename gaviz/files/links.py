"""A recipe as the query of a link, and back.

A link spells out every setting, so that it means the same if a preset's defaults change.
"""

import base64
import binascii
import json
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.settings import GavizError

VERSION = 1
MAX_LINK = 8_000  # characters; browsers and mail programs cut longer ones
MAX_UNPACKED = 2_000_000  # bytes
VIEW_KEYS = ("step", "zoom", "at", "settings", "held")  # about the page, not about the run
_BY_OTHERS = ("utm_", "fbclid", "gclid", "embed")  # added by sites that a link passes through


def to_query(recipe: Recipe) -> str:
    if recipe.own_code:
        raise GavizError("This run used your own Python code, which a link cannot carry.")
    settings = recipes.describe(recipe)
    bulky = {name: settings.pop(name) for name in ("first", "pins")} | {
        "data": recipes.data_of(recipe)
    }
    text = json.dumps(bulky, separators=(",", ":")).encode()
    spelled = {key: _spell(value) for key, value in settings.items()}
    if any(bulky.values()):
        spelled["pack"] = (
            base64.urlsafe_b64encode(zlib.compress(text[:MAX_UNPACKED])).decode().rstrip("=")
        )
    query = urlencode({"v": VERSION, "preset": recipe.preset, **spelled})
    if len(query) > MAX_LINK or len(text) > MAX_UNPACKED:
        raise GavizError(
            "This run's data is too large for a link. Save the run as a file, and share that."
        )
    return query


def from_query(query: Mapping[str, str]) -> Recipe:
    settings: dict[str, Any] = {
        key: value
        for key, value in query.items()
        if key not in VIEW_KEYS and not key.startswith(_BY_OTHERS)
    }
    version, preset = settings.pop("v", None), settings.pop("preset", "backpack")
    if version not in (None, str(VERSION)):
        raise GavizError("This link was made by a newer gaviz. Update gaviz to open it.")
    if version:  # then it is complete, and what it leaves out is empty
        settings = {"first": None, "pins": []} | settings
    if "pack" in settings:
        settings |= _unpack(settings.pop("pack"))
    data = settings.pop("data", None)
    return recipes.build(preset, settings, data)


def _spell(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return value if isinstance(value, str) else str(value).lower()


def _unpack(pack: str) -> dict[str, Any]:
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(base64.urlsafe_b64decode(pack[:MAX_LINK] + "=="), MAX_UNPACKED)
        if stream.unconsumed_tail:
            raise GavizError(f"This link unpacks to more than the limit of {MAX_UNPACKED:,} bytes.")
        bulky = json.loads(text) if stream.eof else None
    except (binascii.Error, zlib.error, UnicodeError, json.JSONDecodeError, RecursionError):
        bulky = None
    if not isinstance(bulky, dict):
        raise GavizError("This link is damaged: part of it is missing. Copy it again, whole.")
    return bulky
