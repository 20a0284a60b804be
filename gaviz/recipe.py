"""From settings as people write them (`crossover.rate = 0.8`) to a checked recipe, and back."""

import hashlib
import json
import threading
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from difflib import get_close_matches
from typing import Any

from gaviz.core.constraints import Constraint
from gaviz.core.encodings import Encoding
from gaviz.core.operator import Operator
from gaviz.core.pins import Pin
from gaviz.core.problem import Problem
from gaviz.core.recipe import FAMILIES, Recipe
from gaviz.core.settings import GavizError, settings_of
from gaviz.core.stopping import Stop
from gaviz.presets import PRESETS
from gaviz.presets.preset import Preset, Settings
from gaviz.problems.base import BuiltIn, Data

GROUPS: dict[str, type[Operator]] = {**FAMILIES, "constraint": Constraint}
_USUAL = {  # crossover and mutation, by encoding
    "binary": ("uniform", "bit-flip"),
    "integer": ("uniform", "reset"),
    "real": ("blend", "gaussian"),
    "permutation": ("order", "inversion"),
}
_PLAIN = [*settings_of(Recipe), *settings_of(Stop), "first", "pins"]
_KEPT_PROBLEMS, _KEPT_DATA = 24, 40_000_000  # the data in characters of JSON
_problems: dict[tuple[Any, ...], tuple[BuiltIn, int]] = {}  # the latest to be used comes last
_lock = threading.Lock()


class Sealed(dict[str, Any]):
    """A private copy of some data. It is never changed, so its digest is worked out once."""

    def __init__(self, data: Data) -> None:
        try:
            text = json.dumps(
                dict(data), sort_keys=True, ensure_ascii=False, default=lambda array: array.tolist()
            ).encode()
        except (TypeError, ValueError, AttributeError, RecursionError):
            raise GavizError("The data must be named lists of numbers and text.") from None
        super().__init__(json.loads(text))
        self.size, self.digest = len(text), hashlib.sha256(text).hexdigest()


def build(
    what: str | Problem, settings: Settings | None = None, data: Data | None = None
) -> Recipe:
    """The recipe for a preset or a problem, with `settings` laid over its defaults.

    A preset's first population and pins belong to its example. They are dropped when a change
    of size or of operator would make nonsense of them.
    """
    asked = _tidy(settings or {})
    options = _within("problem", asked)
    if isinstance(what, Problem):
        if options or data is not None:
            raise GavizError(
                "problem.… settings and data are for presets, not a problem of your own."
            )
        return _assemble(what, None, {}, asked)
    preset = preset_called(what, with_data=data is not None)
    known = settings_of(preset.problem)
    for name in options.keys() - known.keys():
        raise unknown(f"setting of {what}", f"problem.{name}", [f"problem.{key}" for key in known])
    options = {**preset.options, **options}
    options = {name: known[name].read(f"problem.{name}", value) for name, value in options.items()}
    usual = {
        name: value for name, value in options.items() if value != getattr(preset.problem, name)
    }
    problem = _problem(preset.problem, usual, _sealed(data))
    return _assemble(problem, what, preset.settings(problem), asked)


def preset_called(name: object, with_data: bool = False) -> Preset:
    if not isinstance(name, str) or name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    if with_data and not PRESETS[name].problem.takes_data:
        takers = [other for other, preset in PRESETS.items() if preset.problem.takes_data]
        raise GavizError(f"{name} takes no data. These do: {', '.join(takers)}.")
    return PRESETS[name]


def change(recipe: Recipe, settings: Settings) -> Recipe:
    """The same recipe with some settings changed."""
    asked = _tidy(settings)
    old = describe(recipe) | {family: getattr(recipe, family) for family in FAMILIES}
    old = {
        key: value
        for key, value in old.items()
        if key.partition(".")[0] not in FAMILIES or "." not in key
    }
    options = _within("problem", asked)
    if all(old.get(f"problem.{name}", ...) == value for name, value in options.items()):
        return _assemble(recipe.problem, recipe.preset, old, asked)
    # Another problem has other defaults, so carry over only what had been chosen.
    if recipe.preset is None:
        return build(recipe.problem, asked)
    return build(recipe.preset, overlay(choices(recipe), asked), data_of(recipe))


def choices(recipe: Recipe) -> dict[str, Any]:
    """What was chosen that would also make sense for another size of problem."""
    return {k: v for k, v in differences(recipe).items() if k not in ("first", "pins")}


def overlay(old: Settings, new: Settings) -> dict[str, Any]:
    """`new` laid over `old`. Naming an operator or data drops the settings of the last."""
    gone = tuple(f"{group}." for group in (*GROUPS, "data") if group in new)
    return {key: value for key, value in old.items() if not key.startswith(gone)} | dict(new)


def describe(recipe: Recipe) -> dict[str, Any]:
    """Every setting, spelled out as plain numbers, text and lists. `build` reads it back."""
    problem = recipe.problem
    settings = recipe.settings | recipe.stop.settings
    for group, operator in operators(recipe).items():
        settings[group] = operator.name
        settings |= {f"{group}.{name}": value for name, value in operator.settings.items()}
    if isinstance(problem, BuiltIn):
        settings |= {f"problem.{name}": value for name, value in problem.settings.items()}
    settings["first"] = None if recipe.first is None else recipe.first.tolist()
    settings["pins"] = json.loads(json.dumps([astuple(pin) for pin in recipe.pins]))
    return settings


def differences(recipe: Recipe) -> dict[str, Any]:
    """The fewest settings that turn the recipe's preset into this recipe."""
    what, data, wanted = recipe.preset or recipe.problem, data_of(recipe), describe(recipe)
    chosen = {}
    if recipe.preset and isinstance(recipe.problem, BuiltIn):
        options = PRESETS[recipe.preset].options
        for name, value in recipe.problem.settings.items():
            usual = options.get(name, getattr(type(recipe.problem), name))
            if value != usual and (data or value != build(what).problem.__dict__[name]):
                chosen[f"problem.{name}"] = value
    usual = describe(build(what, chosen, data))
    chosen |= {key: value for key, value in wanted.items() if usual.get(key, ...) != value}
    # One change can bring others with it, as a new operator drops the example's pins.
    usual = describe(build(what, chosen, data))
    return chosen | {key: value for key, value in wanted.items() if usual.get(key, ...) != value}


def operators(recipe: Recipe) -> dict[str, Operator]:
    found = {family: getattr(recipe, family) for family in FAMILIES}
    return found | ({"constraint": recipe.problem.constraint} if recipe.problem.constraint else {})


def data_of(recipe: Recipe) -> Sealed | None:
    return _sealed(recipe.problem.data) if isinstance(recipe.problem, BuiltIn) else None


def portable(recipe: Recipe) -> bool:
    """Whether plain settings and data say all of it, so that a link or a file can repeat it."""
    return recipe.preset is not None and not recipe.own_code


def fingerprint(recipe: Recipe) -> str:
    """Equal for recipes that give the same run."""
    owned = (
        [id(recipe.problem), *map(id, operators(recipe).values())] if not portable(recipe) else []
    )
    data = data_of(recipe)
    whole = [recipe.preset, describe(recipe), data and data.digest, owned]
    return hashlib.sha256(json.dumps(whole, sort_keys=True).encode()).hexdigest()[:24]


def unknown(kind: str, name: object, known: Iterable[str]) -> GavizError:
    names, shown = list(known), str(name)[:60]
    close = get_close_matches(shown, names, 1, 0.75)
    hint = f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(names) or 'none'}."
    return GavizError(f"There is no {kind} called {shown!r}. {hint}")


def _sealed(data: Data | None) -> Sealed | None:
    return data if data is None or isinstance(data, Sealed) else Sealed(data)


def _problem(kind: type[BuiltIn], options: dict[str, Any], data: Sealed | None) -> BuiltIn:
    """Shared between runs, so that an optimum is proved once and a model is fitted once."""
    key = kind, json.dumps(options, sort_keys=True), None if data is None else data.digest
    made = _problems.get(key) or (kind(**options, data=data), data.size if data else 0)
    with _lock:
        made = _problems[key] = _problems.pop(key, made)
        while len(_problems) > _KEPT_PROBLEMS or (
            len(_problems) > 1 and sum(size for _, size in _problems.values()) > _KEPT_DATA
        ):
            del _problems[next(iter(_problems))]
    return made[0]


def _tidy(settings: Settings) -> dict[str, Any]:
    """Python cannot spell `crossover.rate=`, so `crossover_rate=` means the same."""
    tidy = {}
    for key, value in settings.items():
        group, _, name = key.replace("_", ".", "." not in key).partition(".")
        if group not in (*GROUPS, "problem") and key not in _PLAIN:
            raise unknown("setting", key, [*_PLAIN, *GROUPS, "problem.…"])
        if key == "problem":
            raise GavizError("Name a setting of the problem, such as problem.capacity.")
        tidy[f"{group}.{name}" if name else group] = value
    return tidy


def _within(group: str, settings: Settings) -> dict[str, Any]:
    start = f"{group}."
    return {key.removeprefix(start): v for key, v in settings.items() if key.startswith(start)}


def _assemble(problem: Problem, preset: str | None, base: Settings, asked: Settings) -> Recipe:
    encoding, both = problem.encoding, {**base, **asked}
    crossover, mutation = _USUAL[encoding.kind]
    usual: dict[str, Any] = {"selection": "tournament", "crossover": crossover}
    usual |= {"mutation": mutation, "survival": "elitism"}
    if problem.constraint:
        usual["constraint"] = problem.constraint
    elif any(key.startswith("constraint") for key in asked):
        raise GavizError(f"{problem.title} has no limit to break, so it takes no constraint.")
    before = {group: _operator(group, usual[group], base, encoding, False) for group in usual}
    chosen: dict[str, Any] = {g: _operator(g, before[g], asked, encoding, True) for g in usual}

    first = _genomes(both.get("first"), encoding)
    plain = {
        name: about.read(name, both[name])
        for name, about in settings_of(Recipe).items()
        if name in both
    }
    if (
        "first" not in asked
        and first is not None
        and plain.get("population", len(first)) != len(first)
    ):
        first = None
    if first is not None and "population" not in asked:
        plain["population"] = len(first)
    size = plain.get("population", Recipe.population)
    if getattr(chosen["survival"], "count", 0) >= size and not any(
        k.startswith("survival") for k in asked
    ):
        chosen["survival"] = type(chosen["survival"])(1)  # the default must fit a tiny population
    was = len(base["first"]) if base.get("first") is not None else base.get("population", size)
    pins = _pins(both.get("pins") or ())
    if "pins" not in asked and (chosen != before or size != was or "first" in asked):
        pins = ()
    if "constraint" in chosen:
        problem = problem.under(chosen.pop("constraint"))
    stop = Stop(**{name: both[name] for name in settings_of(Stop) if name in both})
    return Recipe(problem, **chosen, **plain, stop=stop, first=first, pins=pins, preset=preset)


def _operator(group: str, old: Any, settings: Settings, encoding: Encoding, inherit: bool) -> Any:
    """The operator that `settings` ask for, or else `old`."""
    family, wanted, options = GROUPS[group], settings.get(group, old), _within(group, settings)
    if isinstance(wanted, type) and issubclass(wanted, family):
        wanted = wanted()
    if isinstance(wanted, Operator):
        if not options:
            return wanted
        kind, kept = type(wanted), wanted.settings
    else:
        name = str(wanted).strip().lower().replace("_", "-").replace(" ", "-")
        if name not in family.choices():
            raise unknown(group, wanted, family.choices(encoding))
        kind, kept = family.choices()[name], {}
        if isinstance(old, Operator) and (inherit or type(old) is kind):
            # A fair swap keeps the rate, unless the rate would then mean something else.
            shared = settings_of(kind).keys() & old.settings.keys()
            if ("per" in shared) == ("per" in old.settings) == ("per" in settings_of(kind)):
                kept = {key: old.settings[key] for key in shared}
    for key in options.keys() - settings_of(kind).keys():
        known = [f"{group}.{each}" for each in settings_of(kind)]
        raise unknown(f"setting of {kind.name} {group}", f"{group}.{key}", known)
    return kind(**kept | options)


def _genomes(given: Any, encoding: Encoding) -> Any:
    """Rows of genes from lists, or from text such as "1110 1001" or "0 2 1; 2 1 0"."""
    if given is None or (isinstance(given, str) and given.strip().lower() in ("", "none")):
        return None
    if isinstance(given, str):
        rows = [row for row in given.replace(";", "\n").splitlines() if row.strip()]
        words = given.replace(",", " ").replace(";", " ").split()
        packed = encoding.kind != "real" and all(len(word) == encoding.n for word in words)
        given = words if packed and encoding.high <= 9 else rows
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise GavizError("first must be a list of genomes.")

    def genome(row: Any) -> Any:
        if not isinstance(row, str):
            return row
        words = row.replace(",", " ").split()
        return list(words[0]) if len(words) == 1 and encoding.n > 1 else words

    try:
        return encoding.check([genome(row) for row in given], "The first population")
    except OverflowError:
        raise GavizError(f"The first population's genes must be {encoding.rule}.") from None


def _pins(given: Any) -> tuple[Pin, ...]:
    """Pins from `Pin`s, from lists in the same order, or from tables with the same names."""
    try:
        rows = json.loads(given) if isinstance(given, str) else given
        return tuple(
            (
                row
                if isinstance(row, Pin)
                else Pin(**{"slot": (), **row})
                if isinstance(row, Mapping)
                else Pin(*row)
            )
            for row in rows
        )
    except (TypeError, ValueError, RecursionError):
        raise GavizError("Each pin needs a generation, a name, a slot and a value.") from None
