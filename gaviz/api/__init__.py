"""What `import gaviz` offers: run a recipe, and read the record as tables."""

from typing import TYPE_CHECKING, Any

from gaviz import recipe as recipes
from gaviz.core import run as record
from gaviz.core.problem import Problem
from gaviz.core.recipe import Recipe

if TYPE_CHECKING:
    import pandas as pd


class Run(record.Run):
    """The record of a run, with tables for reading it."""

    def history(self) -> "pd.DataFrame":
        """A row for each generation: best and mean fitness, the answer so far, and diversity."""
        from gaviz.views.tables import history

        return history(self)

    def events(self, first: int = 0, last: int | None = None) -> "pd.DataFrame":
        """A row for each decision, from generation `first` to `last`."""
        from gaviz.views.tables import events

        return events(self, first, last)

    def summary(self) -> dict[str, Any]:
        """The result in plain numbers and text, as `gaviz run --json` prints it."""
        best, optimum, answer = self.best, self.problem.optimum, None
        if best is not None:
            answer = {
                "genes": best.genes.tolist(),
                "objective": _plain(best.objective),
                "fitness": _plain(best.fitness),
                "details": {name: _plain(value) for name, value in best.parts.items()}
                | self.problem.details(best.genes),
                "generation": best.generation,
            }
        return {
            "best": answer,
            "optimum": None if optimum is None else _plain(optimum.objective),
            "generations": self.last,
            "evaluations": self.evaluations,
            "stop_reason": self.stop_reason,
            "seed": self.recipe.seed,
        }

    def __repr__(self) -> str:
        answer = "none found" if self.best is None else f"{self.best.objective:g}"
        return f"<Run of {self.problem.title}: {self.last} generations, best {answer}>"


def _plain(number: float) -> float:
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def recipe_for(what: str | Problem | Recipe, **settings: Any) -> Recipe:
    if isinstance(what, Recipe):
        return recipes.change(what, settings) if settings else what
    return recipes.build(what, settings)


def run(what: str | Problem | Recipe = "backpack", **settings: Any) -> Run:
    """Run a preset or a problem of your own, and record everything.

    Any setting of a recipe may be given: `seed=1`, `selection=Tournament(3)`, `crossover_rate=0.8`.
    """
    return Run(recipe_for(what, **settings)).finish()
