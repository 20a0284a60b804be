"""One learner at one player: answers its requests for frames, and carries out its clicks."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.run import Run
from gaviz.core.settings import GavizError
from gaviz.story import futures
from gaviz.story.deck import Deck, Json
from gaviz.story.outline import KINDS, PHASES
from gaviz.story.scene import Change, Repin, Scene, Step, Trace
from gaviz.story.tracing import trace

WINDOW = 40  # frames in one reply, at most
_PATIENCE = 0.06  # seconds spent on frames beyond the one that is waited for


class Session:
    def __init__(self, run: Run, finish: Callable[[Recipe], Run], fixed: str = "") -> None:
        """`finish` runs a recipe to its end. `fixed` says why this run cannot be changed, if so."""
        self.deck, self.finish, self.fixed = Deck(run, live=True), finish, fixed

    @property
    def run(self) -> Run:
        return self.deck.run

    def frames(
        self, level: int, wanted: list[int], questions: bool = False, source: bool = False
    ) -> Json:
        began, frames = time.perf_counter(), {}
        for index in wanted[:WINDOW]:
            if 0 <= index < self.deck.outline.count(level):
                frames[f"{level}:{index}"] = self.deck.frame(level, index, questions, source)
            if time.perf_counter() - began > _PATIENCE:
                break
        return frames

    def answer(self, request: Json) -> Json:
        """The reply to a request. Nothing in it is trusted further than being numbers in range."""
        try:
            level, index = min(max(int(request["level"]), 0), 2), int(request["index"])
            reply = self._act(request["action"], level, index) if request.get("action") else {}
            level, index = reply.get("show", (level, index))
            wanted = [index] if request.get("action") else [int(each) for each in request["want"]]
            flags = bool(request.get("questions")), bool(request.get("source"))
            return reply | {"frames": self.frames(level, wanted, *flags)}
        except GavizError as error:
            return {"error": str(error)}
        except (KeyError, IndexError, TypeError, ValueError):
            if request.get("action"):  # a click on a picture that has since been replaced
                return {"error": "That click no longer fits the run. Try again."}
            raise

    def _act(self, action: Json, level: int, index: int) -> Json:
        step = self.deck.outline.step(level, index)
        if "practise" in action:
            return {"aside": self._practice(PHASES[int(action["practise"])], int(action["round"]))}
        if "panel" not in action:
            return self._aside({"pins": True})
        over = action.get("aside")
        scene = (
            self._aside_scene(over)
            if over and ("trace" in over or action["panel"] == 0)
            else self.deck.scene(step)
        )
        canvas = (scene.left, scene.right)[int(action["panel"])]
        wish = canvas.acts[int(action["act"])](*(max(int(each), 0) for each in action["cell"]))
        if isinstance(wish, Trace):
            return self._aside(
                {"trace": [*map(int, wish.who), None if wish.gene is None else int(wish.gene)]}
            )
        if isinstance(wish, Step):
            return {"show": [0, self.deck.outline.index(0, wish)]}
        if self.fixed:
            raise GavizError(self.fixed)
        if isinstance(wish, Change):
            self.deck = Deck(self.finish(recipes.change(self.run.recipe, wish.settings)), live=True)
            # The last population under the new formula shows what the change has done.
            end = self.deck.outline.index(0, Step(self.run.last, "stop"))
            return {"show": [0, end], "tip": f"This is how it ends with {self.deck.look.rule}."}
        self.deck = Deck(self.finish(futures.repinned(self.run.recipe, wish)), live=True)
        aside = self._aside({"pins": True}) if futures.yours(self.run.recipe) else {}
        return aside | {"show": [level, self.deck.outline.index(level, step)]}

    def _aside(self, about: Json) -> Json:
        """A picture that lies over the step: a trace over both panels, the futures over one."""
        picture = self.deck.picture(self._aside_scene(about))
        return {
            "aside": (
                picture | {"about": about, "panels": picture["panels"][: 1 + ("trace" in about)]}
            )
        }

    def _aside_scene(self, about: Json) -> Scene:
        run, look = self.run, self.deck.look
        if "trace" in about:
            generation, child, gene = about["trace"]
            asked = Trace((int(generation), int(child)), None if gene is None else int(gene))
            return trace(run, look, asked, self.deck.making(*asked.who))
        plain = futures.repinned(run.recipe, Repin(remove=futures.yours(run.recipe)))
        return futures.futures(run, self.finish(plain), look)

    def _practice(self, phase: str, turn: int) -> Json:
        """A question on one phase from a run that the learner has not seen."""
        recipe = self.run.recipe
        for attempt in range(20 * turn, 20 * turn + 20):
            deck = self.deck
            if not (self.fixed or recipe.problem.slow):
                stop = replace(
                    recipe.stop,
                    generations=min(recipe.stop.generations, 1 + attempt // 20 % 3),
                    seconds=None,
                )
                fresh = replace(
                    recipe, seed=(recipe.seed + 1 + attempt) % 2**32, first=None, pins=(), stop=stop
                )
                deck = Deck(Run(fresh).finish())
            generation = min(1 + attempt % 20 * (deck is self.deck), deck.run.last)
            slots = (deck.outline.each if generation else deck.outline.opening)[0]
            steps = [Step(generation, *slot) for slot in slots if KINDS[slot[0]].phase == phase]
            start = turn % max(len(steps), 1)
            for step in (steps[start:] + steps[:start])[:6]:
                if question := deck.question(step):
                    scene: dict[str, Any] = Deck(deck.run).picture(deck.scene(step))
                    return scene | {
                        "question": question,
                        "tab": PHASES.index(phase),
                        "at": f"practice {turn}",
                    }
        raise GavizError("This recipe has nothing more to ask about that phase.")
