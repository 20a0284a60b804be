"""A first population of nearest-neighbour tours, which recipes and links spell as one word."""

from collections.abc import Mapping
from typing import Any

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.rows import Array
from gaviz.core.settings import GavizError
from gaviz.problems.tour import MAX_MATRIX, Tour

NEAREST = "nearest"
NOTE = "The first tours are not random: each always goes on to the nearest city."


def _tours(recipe: Recipe) -> Array | None:
    problem = recipe.problem
    if isinstance(problem, Tour) and problem.encoding.n <= MAX_MATRIX:
        return problem.greedy_tours(recipe.population)
    return None


def is_given(recipe: Recipe) -> bool:
    return recipe.first is not None and bool((recipe.first == _tours(recipe)).all())


def describe(recipe: Recipe) -> dict[str, Any]:
    """Every setting, as `build` reads it back."""
    return recipes.describe(recipe) | ({"first": NEAREST} if is_given(recipe) else {})


def build(what: Any, settings: Mapping[str, Any], data: Any) -> Recipe:
    first = settings.get("first")
    if not (isinstance(first, str) and first == NEAREST):
        return recipes.build(what, settings, data)
    tours = _tours(recipes.build(what, {**settings, "first": None}, data))
    if tours is None:
        raise GavizError(f"first = {NEAREST} is for tours of up to {MAX_MATRIX:,} cities.")
    return recipes.build(what, {**settings, "first": tours}, data)
