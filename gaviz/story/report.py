"""A run in plain text."""

from collections.abc import Iterator

from gaviz.core.run import Run
from gaviz.story.deck import Deck
from gaviz.story.ending import verdict, why_stopped
from gaviz.story.looks import look_of
from gaviz.story.outline import LEVELS
from gaviz.story.scene import Step
from gaviz.views.markup import plain
from gaviz.views.words import count, listing, number


def report(run: Run) -> str:
    look, best = look_of(run.problem), run.best
    lines = [f"{run.problem.title}, seed {run.recipe.seed}", verdict(run, look)]
    if best:
        facts = {"genes": look.spell(best.genes, 60), "fitness": best.fitness, **best.parts}
        facts |= run.problem.details(best.genes) | {"found in generation": best.generation}
        lines += [f"  {name}: {_spelled(value)}" for name, value in facts.items()]
    cost = f"{count(run.last, 'generation')} and {count(run.evaluations, 'evaluation')}"
    return "\n".join(map(plain, [*lines, f"It stopped after {cost}, because {why_stopped(run)}."]))


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        return listing([f"{name} = {_spelled(each)}" for name, each in value.items()], 30)
    if isinstance(value, list):
        return listing(list(map(_spelled, value)), 30)
    return number(value) if isinstance(value, float) else str(value)


def walkthrough(run: Run, zoom: str, generation: int | None) -> Iterator[str]:
    deck, level = Deck(run), LEVELS.index(zoom)
    outline, whole = (
        deck.outline,
        range(run.last + 1 if zoom == "generation" else min(run.last, 1) + 1),
    )
    for each in whole if generation is None else [generation]:
        yield f"Generation {each}"
        start = outline.index(level, Step(each, "problem"))
        for index in range(start, start + len((outline.each if each else outline.opening)[level])):
            say, note = deck.text(level, index)
            yield f"{index:>6}  {say}" + f"\n        {note}" * bool(note)
        yield ""
    if generation is None:
        if run.last > whole[-1]:
            yield f"Generations 2 to {run.last} go the same way. See one with --generation N.\n"
        yield "\n".join(deck.text(level, outline.count(level) - 1))
