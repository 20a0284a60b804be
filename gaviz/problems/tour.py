"""The travelling salesperson: the shortest round trip through every city."""

import csv
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gaviz.core.encodings import MAX_GENES, Permutation
from gaviz.core.problem import Measures, Optimum
from gaviz.core.rows import Array, rotate
from gaviz.core.settings import GavizError
from gaviz.problems.base import DATA, LARGEST, PROOF_SECONDS, BuiltIn, Data, names_in, numbers_in
from gaviz.problems.distances import METRICS, ON_A_GLOBE, layout

MOST_CITIES_TO_PROVE = 110
MAX_MATRIX = 1_500  # cities in a table of distances; with more, each road is worked out when needed


def _europe() -> Data:
    def rows(name: str) -> list[list[str]]:
        return list(csv.reader((DATA / name).read_text("utf-8").splitlines()))[1:]

    roads, cities = rows("eurodist.csv"), rows("eurodist-cities.csv")
    return {
        "names": [row[0] for row in roads],
        "distances": [[float(km) for km in row[1:]] for row in roads],
        "places": [[float(longitude), float(latitude)] for _, latitude, longitude in cities],
        "globe": True,
        "unit": "km",
    }


@dataclass(eq=False)
class Tour(BuiltIn):
    """`data` holds names, and either places and the name of a metric, or a table of distances.

    A place is (x, y), or (longitude, latitude) on a globe.
    """

    title, minimize, takes_data = "Tour of Europe", True, True

    def prepare(self) -> None:
        data = _europe() if self.data is None else self.data
        if self.data:
            self.title = "Tour"
        listed, metric = data.get("distances") is not None, str(data.get("metric", "straight"))
        key, most = ("distances", MAX_MATRIX) if listed else ("places", MAX_GENES)
        self.names = names_in(data, key, "cities", 3, most)
        n = len(self.names)
        if metric not in METRICS:
            raise GavizError(
                f"The metric must be one of {', '.join(METRICS)}, not {metric[:40]!r}."
            )
        self.metric, self.globe = metric, bool(data.get("globe")) or metric in ON_A_GLOBE
        self.unit = str(data.get("unit", "km" if metric in ON_A_GLOBE else ""))[:20]
        self.symmetric, self.encoding = True, Permutation(n)
        if data.get("places") is not None:
            self._points = numbers_in(data, "places", (n, 2 + metric.endswith("3D")), -LARGEST)
            self.places = self._points[:, :2]
        if listed:
            self.distances = numbers_in(data, "distances", (n, n)) * (1 - np.eye(n))
            self.symmetric = bool((self.distances == self.distances.T).all())

    @cached_property
    def distances(self) -> Array:
        return np.array([METRICS[self.metric](point, self._points) for point in self._points])

    @cached_property
    def places(self) -> Array:
        return layout(self.distances)

    def greedy_tours(self, count: int) -> Array:
        """From `count` cities, the tour that always goes on to the nearest city not yet seen.

        If direction matters, every second one is built from its end, which makes other tours.
        """
        n, rows = len(self.names), np.arange(count)
        tours, seen = np.empty((count, n), int), np.zeros((count, n), bool)
        here, backward = rows * n // count, (rows[:, None] % 2 == 1) & (not self.symmetric)
        for stop in range(n):
            tours[:, stop], seen[rows, here] = here, True
            near = np.where(backward, self.distances.T[here], self.distances[here])
            here = np.where(seen, np.inf, near).argmin(1)
        return np.where(backward, tours[:, ::-1], tours)

    def legs(self, genes: Array) -> Array:
        """The length of each road of each tour, the one back home included."""
        if len(self.names) > MAX_MATRIX:
            here, there = self._points.take(genes, 0), self._points.take(_following(genes), 0)
            return METRICS[self.metric](here, there)
        return self.distances.take(genes.astype(np.intp) * len(self.names) + _following(genes))

    def roads(self, genes: Array) -> Array:
        """A number for each road of each tour; the same both ways unless direction matters."""
        here, there = genes.astype(np.intp), _following(genes)
        if self.symmetric:
            here, there = np.minimum(here, there), np.maximum(here, there)
        return here * len(self.names) + there

    def measure(self, genes: Array) -> Measures:
        # Rounded, so that a tour is equally long wherever the sum starts.
        return Measures(self.legs(genes).sum(1).round(6))

    def identity(self, genes: Array) -> Array:
        """The same tour whatever the starting city, and in either direction."""
        tours = rotate(genes, genes.argmin(1))[:, 1:]
        if not self.symmetric:
            return tours
        return np.where(tours[:, :1] > tours[:, -1:], tours[:, ::-1], tours)

    def diversity(self, genes: Array) -> float:
        """The share of roads in which two tours differ, on average."""
        users = np.unique_counts(self.roads(genes)).counts
        return max(0.0, float(1 - (users * (users - 1)).sum() / (genes.size * (len(genes) - 1))))

    def details(self, genes: Array) -> dict[str, Any]:
        return {"route": [self.names[city] for city in genes]}

    @cached_property
    def optimum(self) -> Optimum | None:
        if len(self.names) > MOST_CITIES_TO_PROVE:
            return None
        route = shortest(self.distances, self.symmetric, PROOF_SECONDS)
        return None if route is None else self.optimum_at(route)


def _following(genes: Array) -> Array:
    return np.concatenate((genes[..., 1:], genes[..., :1]), -1)


def shortest(distances: Array, symmetric: bool, seconds: float) -> list[int] | None:
    """Choose roads by integer programming, and forbid each short loop that turns up."""
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components, depth_first_order

    n, deadline = len(distances), time.monotonic() + seconds
    start, end = np.triu_indices(n, 1) if symmetric else np.nonzero(~np.eye(n, dtype=bool))
    scale = max(1, 1e3 / (distances.max() or 1))  # the solver ignores gains under 1e-6
    leaves, enters = (np.arange(n)[:, None] == cities for cities in (start, end))
    if symmetric:
        rules = [LinearConstraint(leaves | enters, 2, 2)]
    else:
        rules = [LinearConstraint(leaves, 1, 1), LinearConstraint(enters, 1, 1)]
    while (left := deadline - time.monotonic()) > 0:
        proof = milp(
            distances[start, end] * scale,
            integrality=np.ones(len(start)),
            bounds=Bounds(0, 1),
            constraints=rules,
            options={"mip_rel_gap": 0, "time_limit": left},
        )
        if proof.status != 0:
            break
        used = proof.x > 0.5
        graph = coo_array((np.ones(n), (start[used], end[used])), shape=(n, n)).tocsr()
        count, loop = connected_components(graph, directed=False)
        if count == 1:
            return list(depth_first_order(graph, 0, directed=not symmetric)[0])
        inside = np.arange(count)[:, None] == loop
        rules.append(LinearConstraint(inside[:, start] & inside[:, end], ub=inside.sum(1) - 1))
    return None
