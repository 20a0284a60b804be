"""Checks around an operator of your own, so that a slip in it gets a message and spoils nothing."""

from dataclasses import replace
from typing import Any

import numpy as np

from gaviz.core.population import Population, Scores
from gaviz.core.recipe import FAMILIES, Recipe
from gaviz.core.rows import Array
from gaviz.core.settings import GavizError

_METHODS = {
    "selection": "select",
    "crossover": "cross",
    "mutation": "mutate",
    "survival": "survive",
}


def guarded(recipe: Recipe) -> Recipe:
    """The recipe, with each operator that is not built in checked every time it is used."""
    own = [family for family in FAMILIES if not getattr(recipe, family).built_in]
    changes: dict[str, Any] = {family: _guard(recipe, family) for family in own}
    return replace(recipe, **changes) if own else recipe


def _guard(recipe: Recipe, family: str) -> Any:
    operator = getattr(recipe, family)
    method, whose = getattr(operator, _METHODS[family]), f"The result of {operator.name}"
    pairs = (recipe.children + 1) // 2

    def genes(result: Any, count: int) -> Array:
        table = recipe.problem.encoding.check(result, whose)
        if len(table) != count:
            raise GavizError(f"{whose} has {len(table)} rows, and must have {count}.")
        return table

    def rows(result: Any, count: int, among: int) -> Array:
        chosen = np.array(result)
        whole = chosen.shape == (count,) and chosen.dtype.kind in "iu"
        if not whole or chosen.min() < 0 or chosen.max() >= among:
            raise GavizError(f"{whose} must be {count} row numbers from 0 to {among - 1}.")
        return chosen

    def checked(*arguments: Any) -> Any:
        try:
            result = method(*(_handed(one, recipe) for one in arguments))
        except GavizError:
            raise
        except Exception as error:
            raise GavizError(f"{operator.name} raised {error!r}.") from error
        if family == "selection":
            return rows(result, 2 * pairs, recipe.population)
        if family == "survival":
            return rows(result, recipe.population, recipe.population + recipe.children)
        if family == "mutation":
            return genes(result, recipe.children)
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise GavizError(f"{whose} must be two tables: the first children and the second.")
        return genes(result[0], pairs), genes(result[1], pairs)

    twin = object.__new__(type(operator))
    twin.__dict__.update(vars(operator), **{_METHODS[family]: checked})
    return twin


def _handed(argument: Any, recipe: Recipe) -> Any:
    """Genes go out as a wide copy, which is safe to sum and to change. The rest is read-only."""
    if isinstance(argument, np.ndarray):
        return argument.astype(recipe.problem.encoding.wide)
    if isinstance(argument, Scores):
        return argument.read_only()
    if isinstance(argument, Population):
        return Population(*(_handed(part, recipe) for part in argument))
    return argument
