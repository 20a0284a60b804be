"""A problem made from a function of your own."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Any

import numpy as np

from gaviz.core.constraints import LegalFirst
from gaviz.core.encodings import Encoding
from gaviz.core.problem import Measures, Problem, fault
from gaviz.core.rows import Array, as_bytes, frozen
from gaviz.core.settings import GavizError

Function = Callable[[Array], Any]


class OwnProblem(Problem):
    """`Problem(Binary(20), sum)` asks for the 20 bits with the highest sum.

    `fitness` takes one genome and is called once for each distinct genome. If `vectorized`, it
    takes a table of genomes and returns a value for each row. `excess`, called in the same way,
    says how far a genome is over a limit; `worst` is then a value that no legal genome is worse
    than, so that illegal ones can be ranked behind it.
    """

    built_in = False

    def __init__(
        self,
        encoding: Encoding,
        fitness: Function,
        minimize: bool = False,
        vectorized: bool = False,
        *,
        excess: Function | None = None,
        worst: float = 0.0,
        title: str = "Your problem",
        unit: str = "",
    ) -> None:
        if not isinstance(encoding, Encoding) or not callable(fitness):
            raise GavizError("A problem needs an encoding and a function: Problem(Binary(8), sum).")
        self.encoding, self.minimize, self.vectorized = encoding, bool(minimize), vectorized
        self.title, self.unit, self.worst = title, unit, worst
        self.constraint = LegalFirst() if excess else None
        self._fitness, self._excess = fitness, excess
        self._known: dict[tuple[int, bytes], float] = {}

    def measure(self, genes: Array) -> Measures:
        call = self._call_once if self.vectorized else self._call_each
        shown = frozen(genes.astype(self.encoding.wide))
        objective = call(self._fitness, shown)
        if self._excess is None:
            return Measures(objective)
        over = call(self._excess, shown)
        behind = np.flatnonzero((over <= 0) & (self.sign * objective < self.sign * self.worst))
        if len(behind):
            cause = (
                f"it is legal but scores {objective[behind[0]]:g}, worse than worst={self.worst:g}"
            )
            raise fault(
                genes, behind[0], f"{cause}. Give Problem a `worst` that no legal one passes"
            )
        return Measures(objective, over)

    def _call_once(self, function: Function, genes: Array) -> Array:
        try:
            values = np.asarray(function(genes), float)
        except Exception as error:
            raise self._culprit(function, genes, error) from error
        if values.shape != (len(genes),):
            wanted = f"one value for each of {len(genes)} individuals"
            raise fault(genes, 0, f"the function returned shape {values.shape}, not {wanted}")
        return values

    def _culprit(self, function: Function, genes: Array, error: Exception) -> GavizError:
        """Find the row on which a vectorized function fails."""
        for row in range(len(genes)):
            try:
                np.asarray(function(genes[row : row + 1]), float)
            except Exception as own_error:
                return fault(genes, row, f"the function raised {own_error!r}")
        return GavizError(f"The function raised {error!r} on a table of {len(genes)} individuals.")

    def _call_each(self, function: Function, genes: Array) -> Array:
        keys = [(id(function), blake2b(row, digest_size=16).digest()) for row in as_bytes(genes)]
        for row, key in enumerate(keys):
            if key in self._known:
                continue
            try:
                value = function(genes[row])
            except Exception as error:
                raise fault(genes, row, f"the function raised {error!r}") from error
            if np.ndim(value) or not hasattr(value, "__float__"):
                raise fault(genes, row, f"the function returned {value!r}, not one number")
            self._known[key] = float(value)
        return np.array([self._known[key] for key in keys])
