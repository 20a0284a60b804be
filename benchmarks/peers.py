"""A fair set-up of each peer library.

Each minimises the same batch cost function with crossover 0.8, about 0.1 mutations a child, 5%
elitism and tournaments of 3, or the nearest that it offers. Its docstring says where it departs.
"""

import array
import random
from typing import Any

import numpy as np

from benchmarks.workloads import BOUND, CROSSOVER, MUTATION, TOURNAMENT, Array, Workload


def run_deap(w: Workload, seed: int) -> float:
    """Array-backed individuals, batch evaluation and a cheap clone (no deepcopy)."""
    from deap import algorithms, base, creator, tools

    code = {"bits": "b", "tour": "q", "real": "d"}[w.kind]
    name = f"Genome_{code}"
    if not hasattr(creator, name):
        lowest = type("Lowest", (base.Fitness,), {"weights": (-1.0,)})
        creator.create(name, array.array, typecode=code, fitness=lowest)
    genome = getattr(creator, name)

    def clone(parent: Any) -> Any:
        child = genome(parent)
        child.fitness.wvalues = parent.fitness.wvalues
        return child

    def evaluate(group: list[Any]) -> list[Any]:
        stale = [one for one in group if not one.fitness.valid]
        x = np.frombuffer(b"".join(stale), code).reshape(-1, w.genes)
        for one, value in zip(stale, w.cost(x).tolist(), strict=True):
            one.fitness.values = (value,)
        return group

    box = base.Toolbox()
    box.register("clone", clone)
    if w.kind == "bits":
        box.register("mate", tools.cxOnePoint)
        box.register("mutate", tools.mutFlipBit, indpb=1 / w.genes)
    elif w.kind == "tour":
        box.register("mate", tools.cxOrdered)
        box.register("mutate", tools.mutInversion)
    else:
        box.register("mate", tools.cxBlend, alpha=0.0)
        box.register("mutate", tools.mutGaussian, mu=0, sigma=1, indpb=1 / w.genes)
    random.seed(seed)
    pop = evaluate([genome(row) for row in w.start(seed).tolist()])
    for _ in range(w.generations):
        parents = tools.selTournament(pop, w.size - w.elites, TOURNAMENT)
        children = algorithms.varAnd(parents, box, CROSSOVER, MUTATION)
        pop = tools.selBest(pop, w.elites) + evaluate(children)
    return float(min(one.fitness.values[0] for one in pop))


def run_pygad(w: Workload, seed: int) -> float:
    """Callbacks supply what it lacks (order, arithmetic, per-child mutation).

    Bits always cross: its `crossover_probability` is not per pair, and is slower.
    """
    import pygad

    rng = np.random.default_rng(seed)

    def mate(parents: Array, shape: tuple[int, int], _: Any) -> Array:
        children, mates = parents[: shape[0]].copy(), parents[::-1]
        rows = np.flatnonzero(rng.random(shape[0]) < CROSSOVER)
        if w.kind == "real":
            share = rng.random((len(rows), w.genes))
            children[rows] += share * (mates[rows] - children[rows])
            return children
        cuts = np.sort(rng.integers(0, w.genes + 1, (len(rows), 2)))
        for i, (lo, hi) in zip(rows, cuts.tolist(), strict=True):
            free = np.ones(w.genes, bool)
            free[children[i, lo:hi]] = False
            rest = mates[i][free[mates[i]]]
            children[i, :lo], children[i, hi:] = rest[:lo], rest[lo:]
        return children

    def mutate(children: Array, _: Any) -> Array:
        rows = np.flatnonzero(rng.random(len(children)) < MUTATION)
        a, b = rng.integers(0, w.genes, (2, len(rows)))
        if w.kind == "bits":
            children[rows, a] ^= 1
        elif w.kind == "real":
            children[rows, a] = rng.uniform(-BOUND, BOUND, len(rows))
        else:
            for i, lo, hi in zip(rows, np.minimum(a, b), np.maximum(a, b), strict=True):
                children[i, lo : hi + 1] = children[i, lo : hi + 1][::-1]
        return children

    ga = pygad.GA(
        num_generations=w.generations,
        num_parents_mating=w.size,
        initial_population=w.start(seed),
        gene_type={"bits": np.int8, "tour": int, "real": float}[w.kind],
        fitness_func=lambda _ga, x, _rows: -w.cost(x),
        fitness_batch_size=w.size,
        parent_selection_type="tournament",
        K_tournament=TOURNAMENT,
        keep_elitism=w.elites,
        keep_parents=0,
        crossover_type="single_point" if w.kind == "bits" else mate,
        mutation_type=mutate,
        suppress_warnings=True,
        random_seed=seed,
    )
    ga.run()
    return float(-ga.last_generation_fitness.max())


def run_pymoo(w: Workload, seed: int) -> float:
    """Native (mu + lambda) survival, SBX for reals, duplicate removal off."""
    from pymoo.algorithms.soo.nonconvex.ga import GA
    from pymoo.core.problem import Problem
    from pymoo.operators.crossover import ox, sbx, spx
    from pymoo.operators.mutation import bitflip, inversion, pm
    from pymoo.operators.selection.tournament import TournamentSelection
    from pymoo.optimize import minimize

    class Batch(Problem):
        def _evaluate(self, x: Array, out: dict[str, Array], **_: Any) -> None:
            out["F"] = w.cost(x)

    def winners(pop: Any, entrants: Array, **_: Any) -> Array:
        best = pop.get("F")[entrants, 0].argmin(axis=1)
        return np.take_along_axis(entrants, best[:, None], axis=1)

    start = w.start(seed)
    mate, mutate = {
        "bits": (spx.SinglePointCrossover, bitflip.BitflipMutation(prob=MUTATION)),
        # InversionMutation applies its probability twice, hence the square root.
        "tour": (ox.OrderCrossover, inversion.InversionMutation(prob=MUTATION**0.5)),
        "real": (sbx.SBX, pm.PM(prob=MUTATION)),
    }[w.kind]
    ga = GA(
        pop_size=w.size,
        n_offsprings=w.size - w.elites,
        sampling=start.astype(bool) if w.kind == "bits" else start,
        selection=TournamentSelection(winners, pressure=TOURNAMENT),
        crossover=mate(prob=CROSSOVER),
        mutation=mutate,
        eliminate_duplicates=False,
    )
    problem = Batch(n_var=w.genes, xl=-BOUND, xu=BOUND)
    result = minimize(problem, ga, ("n_gen", w.generations + 1), seed=seed)
    return float(result.F[0])


def run_sko(w: Workload, seed: int) -> float:
    """Bits: no elitism, always crosses. Reals: SBX. Tours: PMX and (mu + lambda)."""
    from sko.GA import GA, GA_TSP, RCGA
    from sko.operators.crossover import crossover_1point
    from sko.tools import set_run_mode

    def cost(x: Array) -> Array:
        return w.cost(x)

    set_run_mode(cost, "vectorization")
    np.random.seed(seed)  # noqa: NPY002, RUF100 - sko uses the global generator
    shared, per_gene = (cost, w.genes, w.size, w.generations), MUTATION / w.genes
    if w.kind == "bits":
        ga = GA(*shared, per_gene, lb=0, ub=1, precision=1)
        ga.register("crossover", crossover_1point)
        ga.chrom2x, ga.Chrom = (lambda bits: bits), w.start(seed)  # skip Gray decoding
    elif w.kind == "tour":
        ga = GA_TSP(*shared, MUTATION)
    else:
        ga = RCGA(*shared, per_gene, CROSSOVER, lb=-BOUND, ub=BOUND)
    ga.run()
    return float(min(ga.generation_best_Y))


def run_geatpy(w: Workload, seed: int) -> float:
    """Its compiled kernels in a bare loop, without the template classes. Unseeded."""
    import geatpy as ea

    low, high = (-BOUND, BOUND) if w.kind == "real" else (0, w.genes - 1)
    field = np.tile([[low], [high], [w.kind != "real"]], w.genes).astype(float)
    pop = w.start(seed).astype(float if w.kind == "real" else np.int32)
    cost, per_gene = w.cost(pop), MUTATION / w.genes
    for _ in range(w.generations):
        x = pop[ea.tour((cost.max() - cost)[:, None], w.size - w.elites, TOURNAMENT)]
        if w.kind == "bits":
            x = ea.mutbin("BG", ea.xovsp(x, CROSSOVER), Pm=per_gene)
        elif w.kind == "tour":
            x = ea.mutinv("P", ea.xovox(x, CROSSOVER), field, MUTATION)
        else:
            x = ea.mutuni("RI", ea.recint(x, CROSSOVER), field, per_gene, False, True)
        x = x.astype(pop.dtype, copy=False)
        best = cost.argsort()[: w.elites]
        pop = np.concatenate([pop[best], x])
        cost = np.concatenate([cost[best], w.cost(x)])
    return float(cost.min())


PEERS = {"deap": run_deap, "pygad": run_pygad, "pymoo": run_pymoo, "sko": run_sko}
COMPILED = {"geatpy": run_geatpy}
