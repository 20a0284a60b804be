"""The first steps: the problem, how an answer becomes genes, and the first population."""

import math

from gaviz.core.population import Population
from gaviz.story.board import Board
from gaviz.story.looks.base import subject
from gaviz.story.moment import Moment
from gaviz.story.parts import title
from gaviz.story.scene import Scene
from gaviz.views.canvas import LEFT, RIGHT, Box, Canvas
from gaviz.views.genes import Strip
from gaviz.views.markup import strong
from gaviz.views.words import count, power_of_ten


def _facts(m: Moment) -> Canvas:
    c = Canvas(LEFT, "The problem")
    y = 58.0
    for heading, text in [*m.look.facts(), ("Possible answers", _search_space(m))]:
        if y < 400:
            c.text(24, y + 12, heading, 16, "dim em")
            y = c.paragraph(Box(24, y + 24, 492, min(90, 432 - y)), text, 21) + 14
    return c


def _search_space(m: Moment) -> str:
    encoding = m.run.problem.encoding
    if encoding.kind == "real":
        return "Endlessly many: each gene is a real number."
    if encoding.kind == "permutation":
        return f"{power_of_ten(math.lgamma(encoding.n + 1) / math.log(10))} orderings".capitalize()
    exponent = encoding.n * math.log10(encoding.high - encoding.low + 1)
    return f"{power_of_ten(exponent)} different rows of genes".capitalize()


def problem(m: Moment, _: int) -> Scene:
    c = Canvas(RIGHT, m.look.setting_title, m.look.aside)
    m.look.setting(c, c.body)
    note = f"A genetic algorithm breeds better {m.look.nouns} from worse ones. Press Next or → to watch."
    return Scene(_facts(m), c, m.look.goal, note)


def genes(m: Moment, _: int) -> Scene:
    look, one = m.look, subject(m.turn.children, 0, "P")
    c = Canvas(RIGHT, f"One {look.noun} as genes", count(look.n, "gene"))
    strip = Strip(look, 24, 620)
    if strip.whole:
        strip.numbers(c, 66)
    strip.locator(c, 60, one.genes)
    strip.row(c, 82, 54, one.genes)
    look.show(c, c.body.inset(0, 100, 0, 0), one)
    note = f"The row of genes is a chromosome, or genotype. The {look.noun} it stands for is the phenotype."
    return Scene(_facts(m), c, look.coding(one), note)


def first(m: Moment, _: int) -> Scene:
    look, size = m.look, m.recipe.population
    drawn = Population(m.turn.mutated, m.turn.children.scores)
    shown = [subject(drawn, row, "P") for row in range(min(size, 4))]
    c = Canvas(RIGHT, f"What the {'first four' if size > 4 else 'genes'} stand for")
    look.stage(c, c.body, shown, drawn.genes)
    source = "made by chance" if m.recipe.first is None else "given by the example"
    say = f"The first population has {strong(count(size, look.noun, look.nouns))}, {source}."
    steps = f"{title(m.recipe.selection).lower()}, crossover and mutation"
    note = f"Each one is an individual. None needs to be good: {steps} do the rest."
    return Scene(Board(m, "drawn", known=0).draw(), c, say, note)
