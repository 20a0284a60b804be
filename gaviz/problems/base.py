"""What the built-in problems share: settings, data of one's own, and exact optima."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from gaviz.core.problem import Optimum, Problem
from gaviz.core.rows import Array
from gaviz.core.settings import Checked

DATA = Path(__file__).parent / "data"
PROOF_SECONDS = 2.0  # an optimum that takes longer to prove counts as unknown
Data = Mapping[str, Any]


@dataclass(eq=False)
class BuiltIn(Checked, Problem):
    """Its `setting` fields are a recipe's `problem.…` keys."""

    prefix = "problem."
    takes_data: ClassVar[bool] = False
    # Plain lists, numbers and text, so that links and saved runs can carry it. None: the example.
    data: Data | None = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.prepare()

    def prepare(self) -> None:
        """Check the data and set `encoding`."""
        raise NotImplementedError

    def optimum_at(self, genes: Any) -> Optimum:
        """The optimum, given genes that are proved best. Its value is worked out as any other."""
        return Optimum(float(self.evaluate(genes).objective[0]), np.asarray(genes))

    def best_of_all(self) -> Optimum | None:
        """The optimum of a short binary problem, found by trying everything."""
        genes = every_genome(self.encoding.n)
        best = self.score(genes).best_legal()
        return None if best is None else self.optimum_at(genes[best])


def every_genome(bits: int) -> Array:
    return (np.arange(2**bits)[:, None] >> np.arange(bits)[::-1] & 1).astype(np.int8)
