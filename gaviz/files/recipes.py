"""A recipe as a short TOML file."""

from collections.abc import Mapping
from typing import Any

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe


def from_mapping(mapping: Mapping[str, Any]) -> Recipe:
    """The recipe that a parsed TOML file spells out."""
    settings: dict[str, Any] = {}
    for key, value in mapping.items():
        if isinstance(value, Mapping) and key != "data":
            settings |= {key if k == "name" else f"{key}.{k}": v for k, v in value.items()}
        else:
            settings[key] = value
    settings.pop("version", None)
    data = settings.pop("data", None)
    return recipes.build(settings.pop("preset", "backpack"), settings, data)
