"""Regression: lines over a scatter and an error surface, or coefficients beside the true ones."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gaviz.core.rows import Array
from gaviz.problems.regression import Linear
from gaviz.story.looks.base import Look, Subject
from gaviz.story.looks.landscape import contours
from gaviz.views.canvas import Box, Canvas
from gaviz.views.markup import strong
from gaviz.views.plot import Plot, padded
from gaviz.views.words import count, listing, number

_MOST_POINTS, _MOST_LINES = 400, 40


def linear_look(problem: Linear) -> Look:
    return LineLook(problem) if len(problem.inputs) == 1 else CoefficientsLook(problem)


class LinearLook(Look):
    problem: Linear
    measure, setting_title, pictured, crowd = "R²", "The data", True, True

    def __init__(self, problem: Linear) -> None:
        super().__init__(problem)
        every = -(-len(problem.y) // _MOST_POINTS)
        self.x, self.y = problem.x[::every], problem.y[::every]
        self.dots = "ink dots faint" + " small" * (len(self.y) > 60)

    @property
    def goal(self) -> str:
        return (
            f"Find the {self.noun} that {strong(f'predicts {self.problem.predicted} best')} from "
            f"{listing(self.problem.inputs, 4)}."
        )

    @property
    def rule(self) -> str:
        return "fitness = R² = 1 − SSR ÷ SST"

    def facts(self) -> list[tuple[str, str]]:
        problem = self.problem
        terms = ["θ0"] * problem.intercept
        terms += [f"θ{at} × {name}" for at, name in enumerate(problem.inputs[:4], 1)]
        formula = " + ".join(terms + ["…"] * (len(problem.inputs) > 4))
        return [
            (
                "Objective",
                "Make R² as high as possible. SSR sums the squared misses of "
                f"{count(len(problem.y), 'row')}, and SST those of always guessing the mean.",
            ),
            ("What we may choose", f"Each θ in {problem.predicted} = {formula}."),
        ]

    def equation(self, genes: Array, most: int = 4) -> str:
        names = [""] * self.problem.intercept + [f" × {name}" for name in self.problem.inputs]
        terms = [
            f"{'−' if value < 0 else '+'} {number(abs(value), 3)}{name}"
            for value, name in zip(self.problem.coefficients(genes)[:most], names, strict=False)
        ]
        first = terms[0].replace(" ", "", 1).removeprefix("+")
        return " ".join([self.problem.predicted, "=", first, *terms[1:], *"…" * (self.n > most)])

    def coding(self, one: Subject) -> str:
        if self.problem.scaled:
            return (
                "The genes are weights on one common scale. In the table's units they mean "
                f"{strong(self.equation(one.genes, 2))}."
            )
        return f"Each gene is a coefficient: {strong(self.equation(one.genes))}."

    def amount(self, objective: float) -> str:
        digits = next((n for n in range(4, 8) if number(objective, n) != "1"), 4)
        return f"R² = {number(objective, digits)}"

    def outcome(self, one: Subject) -> str:
        return f"misses by about {number(one.parts['error'] ** 0.5, 3)} a row"

    def answer(self, one: Subject) -> str:
        line = f"{self.equation(one.genes)} with " * (self.n == 2)
        return strong(line + self.amount(one.objective))

    def working(self, one: Subject) -> list[tuple[str, str]]:
        ssr, error, rows = number(one.parts["ssr"]), number(one.parts["error"]), len(self.problem.y)
        return [
            (f"SSR = mean squared error × rows = {error} × {rows:,}", ssr),
            (f"R² = 1 − SSR ÷ SST = 1 − {ssr} ÷ {number(self.problem.sst)}", number(one.objective)),
        ]

    def remark(self, run: object) -> str:
        return "Least squares finds the best possible in one step, so here we can check the search."

    def show(self, c: Canvas, box: Box, one: Subject, hide: bool = False) -> None:
        self.stage(c, box, [one], None)


class LineLook(LinearLook):
    """With one input, an individual is a line over the rows and a point on the error surface."""

    noun, nouns = "line", "lines"

    def _scatter(self, c: Canvas, box: Box) -> Plot:
        axes = self.problem.inputs[0], self.problem.predicted
        return Plot(c, box, padded(self.x), padded(self.y, pad=0.25), axes)

    def _lines(self, plot: Plot, genes: Array, style: str) -> None:
        ends = np.array(plot.across)
        heights = (plot.y(self.problem.predict(row, ends[:, None])) for row in genes)
        plot.c.lines([zip(plot.x(ends), each, strict=True) for each in heights], style)

    def setting(self, c: Canvas, box: Box) -> None:
        self._scatter(c, box).dots(self.x[:, 0], self.y, self.dots)

    def thumbnail(self, c: Canvas, box: Box) -> None:
        plot = self._scatter(c, box)
        with c.clipped(plot.box):
            self._lines(plot, np.array([[70, 0], [150, -15], [100, -3]]), "a line faint")
            self._lines(plot, np.array([[120, -8]]), "a line thick")
        plot.dots(self.x[:, 0], self.y, self.dots)

    @cached_property
    def _bounds(self) -> Array:
        return np.column_stack(
            [np.broadcast_to(b, 2) for b in (self.encoding.low, self.encoding.high)]
        )

    @cached_property
    def _surface(self) -> Array:
        across, up = (np.linspace(*limits, 150) for limits in self._bounds)
        genes = np.stack(np.meshgrid(across, up[::-1]), -1).reshape(-1, 2)
        return contours(self.problem.measure(genes).parts["error"].reshape(150, 150), True)

    def stage(
        self,
        c: Canvas,
        box: Box,
        cast: Sequence[Subject],
        everyone: Array | None,
        hide: bool = False,
    ) -> None:
        left, right = box.grid(2)
        plot = self._scatter(c, left)
        with c.clipped(plot.box):
            if everyone is not None:
                self._lines(plot, everyone[:_MOST_LINES], "dim line thin faint")
            elif len(self.y) <= 60:  # the misses
                x, guess = plot.x(self.x[:, 0]), plot.y(self.problem.predict(cast[0].genes, self.x))
                misses = np.stack([x, guess, x, plot.y(self.y)], 1).reshape(-1, 2, 2)
                c.lines(misses, "dim line thin")
            plot.dots(self.x[:, 0], self.y, "ink dots small" + " faint" * (len(self.y) > 60))
            for one in cast:
                self._lines(plot, one.genes[None], f"{one.tone} line thick")
        first, second = ("gene 1: level", "gene 2") if self.problem.scaled else ("θ0", "θ1")
        across, up = map(tuple, self._bounds.tolist())
        plot = Plot(c, right, across, up, (first, f"{second} · darker: less error"))
        c.image(plot.box, self._surface, "good", smooth=True)
        if everyone is not None:
            plot.dots(everyone[:, 0], everyone[:, 1], "ink dots small")
        for one in cast:
            plot.mark(one.genes[0], one.genes[1], one.label, one.tone)


class CoefficientsLook(LinearLook):
    """With more inputs: coefficients beside least squares, and predicted against actual."""

    noun, nouns = "model", "models"

    def setting(self, c: Canvas, box: Box) -> None:
        names = self.problem.inputs[:6]
        across = 2 if len(names) <= 4 else 3
        for at, place in enumerate(box.grid(across, -(-len(names) // across))[: len(names)]):
            x = self.x[:, at]
            c.text(
                place.x,
                place.y + 8,
                f"{self.problem.predicted} against {names[at]}",
                16,
                "dim",
                fit=place.w,
            )
            inner = place.inset(0, 20, 0, 0)
            c.rect(inner, "dim tint", 8)
            Plot(c, inner, padded(x), padded(self.y), None).dots(x, self.y, "a dots small faint")

    def stage(
        self,
        c: Canvas,
        box: Box,
        cast: Sequence[Subject],
        everyone: Array | None,
        hide: bool = False,
    ) -> None:
        split = box.w * 0.58
        left = box._replace(w=split)
        if everyone is None:
            self._table(c, left, cast[0])
        else:
            self._swarm(c, left, cast, everyone)
        guesses = [self.problem.predict(one.genes, self.x) for one in cast]
        actual, axes = padded(self.y), (f"actual {self.problem.predicted}", "predicted")
        plot = Plot(c, box.inset(split + 18, 0, 0, 0), actual, padded(self.y, *guesses), axes)
        for one, guess in zip(cast, guesses, strict=True):
            plot.dots(self.y, guess, f"{self._tone(one, cast)} dots small faint")
        ends = self.y.min(), self.y.max()
        plot.curve(ends, ends, "good line dashed")

    def _tone(self, one: Subject, cast: Sequence[Subject]) -> str:
        """Several individuals that have no colour of their own still have to be told apart."""
        alike = len(cast) > 1 and all(other.tone == "ink" for other in cast)
        return f"f{1 + [other.row for other in cast].index(one.row) % 4}" if alike else one.tone

    @cached_property
    def _spreads(self) -> Array:
        """A coefficient times this is how far its input moves the prediction."""
        return np.concatenate(([0] * self.problem.intercept, self.problem.x.std(0)))

    def _rows(self, c: Canvas, box: Box, terms: Array, room: float) -> list[tuple[int, float]]:
        """Name as many of these terms as fit, the strongest for choice, and say where each is."""
        fit, best = int(box.h // 21), self.problem.coefficients(self.problem.optimum.genes)
        strongest = (-abs(best * self._spreads)[terms]).argsort(kind="stable")
        shown = np.sort(terms[strongest[: fit - (len(terms) > fit)]]).tolist()
        pitch = min(box.h / (len(shown) + (len(terms) > fit)), 52)
        rows = [(term, box.y + (at + 0.5) * pitch) for at, term in enumerate(shown)]
        for term, y in rows:
            c.text(box.x, y, self.problem.terms[term], 18 if pitch > 26 else 15, fit=room)
        if len(terms) > fit:
            c.text(
                box.x, box.bottom - pitch / 2, f"and {len(terms) - len(shown):,} more", 15, "dim"
            )
        return rows

    def _table(self, c: Canvas, box: Box, one: Subject) -> None:
        columns = [
            (box.right - 92, "this one", one.genes, "ink"),
            (box.right, "least squares", self.problem.optimum.genes, "good"),
        ]
        c.line(box.x, box.y + 20, box.right, box.y + 20, "rule line thin")
        rows = self._rows(c, box.inset(0, 24, 0, 0), np.arange(self.n), box.w - 172)
        for x, heading, genes, tone in columns:
            c.text(x, box.y + 6, heading, 15, "dim", "end", fit=88)
            values = self.problem.coefficients(genes)
            for term, y in rows:
                size = 19 if len(rows) <= 6 else 16
                c.text(x, y, number(values[term], 3), size, f"{tone} em", "end", fit=76)

    def _swarm(self, c: Canvas, box: Box, cast: Sequence[Subject], everyone: Array) -> None:
        """A line for each coefficient, with a dot for each individual."""
        problem, room = (
            self.problem,
            36 if max(map(len, self.problem.inputs)) <= 3 else box.w * 0.42,
        )
        best = problem.coefficients(problem.optimum.genes)
        crowd = problem.coefficients(everyone[:60])
        named = [(one, problem.coefficients(one.genes)) for one in cast]
        c.text(box.right, box.y + 6, "│ least squares", 15, "good em", "end")
        labels = "  ".join(one.label for one in cast)
        for at, one in enumerate(cast):
            pitch = min((box.w - 112) / len(cast), 44 if len(labels) < 20 else 999)
            style = f"{self._tone(one, cast)} em"
            c.text(
                box.x + at * pitch,
                box.y + 6,
                one.label,
                15,
                style,
                fit=pitch if len(cast) > 1 else box.w - 112,
            )
        slopes = np.arange(problem.intercept, self.n)
        for term, y in self._rows(c, box.inset(0, 22, 0, 0), slopes, room - 8):
            # The scale stays put from one generation to the next, so the crowd is seen to close in.
            reach = 1.5 * problem.y.std() / self._spreads[term] if problem.scaled else 0
            limits = (best[term] - reach, best[term] + reach) if reach else (-1, 1)
            axis = Plot(c, Box(box.x + room + 6, y, box.w - room - 12, 0), limits, (0, 1), None)
            c.line(axis.box.x, y, axis.box.right, y)
            axis.dots(crowd[:, term].clip(*limits), np.zeros(len(crowd)), "dim dots faint")
            for one, values in named:
                c.circle(axis.x(values[term].clip(*limits)), y, 6, f"{self._tone(one, cast)} fill")
            c.line(axis.x(best[term]), y - 9, axis.x(best[term]), y + 9, "good line thick")
