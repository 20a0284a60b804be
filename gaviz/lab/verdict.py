"""The statistics of many runs, and what they allow one to say.

Runs are put in order by their answer, and those that met the goal by how soon they did. One
Mann–Whitney test on that order so covers both quality and speed. The leader is chosen after
seeing the results, so Bonferroni's correction counts every pair of contenders.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gaviz.core.rows import Array
from gaviz.lab.plan import Contender
from gaviz.lab.trials import Trial
from gaviz.views.words import apart, count, listing, number, percent

LEVEL = 0.05  # how often luck alone may be called a difference
METHOD = (
    "Runs are ranked by their answer, and those that succeed by how soon. A difference is clear "
    "if luck alone would give one as large less than 5% of the time (Mann–Whitney test, "
    "corrected for the number of pairs)."
)


class Standing:
    """How one contender did over its seeds."""

    def __init__(self, contender: Contender, trials: Sequence[Trial]) -> None:
        self.contender, self.trials = contender, list(trials)
        self.name, self.runs = contender.name, len(self.trials)
        self.worth = np.array([trial.worth for trial in self.trials])
        self.times = np.array([trial.reached or np.inf for trial in self.trials])
        self.reached = int(np.isfinite(self.times).sum())
        self.median = self.objective(np.median(self.worth))
        typical = float(np.median(self.times))
        self.speed = typical if math.isfinite(typical) else None  # evaluations to the goal

    def objective(self, worth: float) -> float | None:
        sign = self.contender.recipe.problem.sign
        return float(sign * worth) + 0.0 if math.isfinite(worth) else None

    @cached_property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate of success."""
        from scipy.stats import binomtest

        low, high = binomtest(self.reached, self.runs).proportion_ci(1 - LEVEL, "wilson")
        return float(low), float(high)


def quartiles(values: Array) -> Array:
    """The lower quartile, median and upper quartile of each column. Infinities do no harm."""
    low, high = (
        np.quantile(values, 0.25, 0, method="lower"),
        np.quantile(values, 0.75, 0, method="higher"),
    )
    return np.array([low, np.median(values, 0), high])


class Verdict(NamedTuple):
    sentence: str
    leader: str
    beaten: tuple[str, ...] = ()  # those whom the leader clearly beats
    p: float | None = None  # the smallest among the leader's pairs, after correction


def judge(standings: Sequence[Standing], brief: bool = False) -> Verdict:
    if len(standings) == 1:
        return Verdict(_alone(standings[0]), standings[0].name)
    from scipy.stats import mannwhitneyu

    places, pairs = _places(standings), math.comb(len(standings), 2)
    first, *others = sorted(range(len(places)), key=lambda at: -places[at].mean())
    leader, wins, smallest = standings[first], {}, 1.0
    beaten: list[Standing] = []
    level: list[Standing] = []
    for at in others:
        same = np.ptp(np.concatenate((places[first], places[at]))) == 0
        test = mannwhitneyu(places[first], places[at])
        p = 1.0 if same else min(float(test.pvalue) * pairs, 1.0)
        wins[standings[at]] = float(test.statistic) / (leader.runs * standings[at].runs)
        smallest = min(smallest, p)
        (beaten if p < LEVEL and wins[standings[at]] > 0.5 else level).append(standings[at])

    if not beaten:
        who = (
            listing([each.name for each in standings])
            if len(standings) == 2
            else f"these {len(standings)}"
        )
        seeds = count(min(each.runs for each in standings), "seed")
        sentence = f"Over {seeds} there is no clear difference between {who}."
    else:
        rival, whom = beaten[0], listing([each.name for each in beaten], 3)
        if len(beaten) > 2:
            whom = f"{len(beaten)} of the other {len(others)}" if level else "all the others"
        versus = f" for {rival.name}" * (len(beaten) > 1)
        sentence = f"{leader.name} beats {whom}: {_evidence(leader, rival, wins[rival])}{versus}"
        if level:
            # Where one setting varies, it has been named by now, and its values are enough.
            names = [one.contender.cell[0] if brief else one.name for one in level]
            close = listing(names) if len(level) < 3 else f"the other {len(level)}"
            sentence += f", but there is no clear difference from {close}"
        sentence = f"{sentence[:1].upper()}{sentence[1:]}."
    return Verdict(sentence, leader.name, tuple(each.name for each in beaten), smallest)


def _places(standings: Sequence[Standing]) -> list[Array]:
    """Every run's rank among all runs. Higher is better."""
    from scipy.stats import rankdata

    worth = np.concatenate([each.worth for each in standings])
    times = np.concatenate([each.times for each in standings])
    sizes, goals = [each.runs for each in standings], [each.contender.goal for each in standings]
    if all(goals):  # where a setting changes the problem, each is held against its own optimum
        sign = standings[0].contender.recipe.problem.sign
        worth = worth - sign * np.repeat([goal.value for goal in goals if goal], sizes)
    else:
        times = np.full(len(times), np.inf)
    order = np.where(np.isfinite(times), 2 * len(times) + rankdata(-times), rankdata(worth))
    return np.split(rankdata(order), np.cumsum(sizes)[:-1])


def _evidence(a: Standing, b: Standing, wins: float) -> str:
    """The plainest figure in which `a` is ahead."""
    goal, problem = a.contender.goal, a.contender.recipe.problem
    if goal and a.speed and b.speed and a.speed < b.speed:
        return f"it typically reaches {goal} in {a.speed:,.0f} evaluations, against {b.speed:,.0f}"
    if goal and a.reached / a.runs >= b.reached / b.runs + 0.25:
        return f"it reaches {goal} in {a.reached} of {a.runs} runs, against {b.reached} of {b.runs}"
    if a.median is not None and b.median is None:
        return f"its median answer is {_amount(number(a.median), a)}, against nothing legal"
    if a.median is not None and b.median is not None and problem.sign * (a.median - b.median) > 0:
        shown = apart([a.median, b.median])
        return f"its median answer is {_amount(shown(a.median), a)}, against {shown(b.median)}"
    return f"its run is the better one in {percent(wins)} of pairings, against {percent(1 - wins)}"


def _amount(text: str, standing: Standing) -> str:
    return f"{text} {standing.contender.recipe.problem.unit}".strip()


def _alone(only: Standing) -> str:
    goal, seeds = only.contender.goal, count(only.runs, "seed")
    if goal and only.reached:
        times = only.times[np.isfinite(only.times)]
        span = " to ".join(dict.fromkeys(f"{each:,.0f}" for each in (times.min(), times.max())))
        return f"{only.reached} of {seeds} reached {goal}, after {span} evaluations."
    answers = sorted(each for each in map(only.objective, only.worth) if each is not None)
    if not answers:
        return f"Over {seeds}, nothing legal was found."
    span = " to ".join(
        dict.fromkeys(map(apart(answers[:: len(answers) - 1 or 1]), (answers[0], answers[-1])))
    )
    failed = f", and {only.runs - len(answers)} found nothing legal" * (len(answers) < only.runs)
    return f"Over {seeds} the answer was {_amount(span, only)}{failed}."
