"""What one learner has set up in the lab. It outlives the page."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.run import Run
from gaviz.core.settings import GavizError
from gaviz.lab.plan import Plan, Vary, varying
from gaviz.lab.questions import usual_values, variables
from gaviz.lab.study import Cost, cost
from gaviz.ui.lab_jobs import Job

_WITHOUT_ASKING = 6.0  # seconds; a longer job states its cost, and waits to be started
Values = dict[str, list[str]]  # for each setting that varies, as they were typed


@dataclass
class Bench:
    recipe: Recipe
    view: str = "questions"
    seeds: int = 30
    evaluations: int | None = None
    values: dict[str, Values] = field(default_factory=dict)  # by view
    changes: list[dict[str, Any]] | None = None  # of each recipe, if whole ones are compared
    jobs: dict[str, Job] = field(default_factory=dict)  # by view
    options: dict[str, Any] = field(default_factory=dict)  # of the views that need no job
    seen: str = ""  # the walkthrough's run, when the lab last looked
    address: dict[str, str] = field(default_factory=dict)  # the query that was last followed
    refusal: str = ""
    _priced: tuple[Any, Cost] | None = None

    def use(self, recipe: Recipe) -> None:
        """Work on another problem. What varies stays, but its values must suit the new one."""
        self.recipe, self.changes, self.evaluations, self.options = recipe, None, None, {}
        for view, values in self.values.items():
            self.values[view] = {key: self.usual(key, view) for key in values if self._has(key)}

    def usual(self, key: str, view: str) -> list[str]:
        values = usual_values(self.recipe, key)
        if view == "compare":  # the recipe as it is, against the value that is furthest from it
            now = recipes.describe(self.recipe)[key]
            others = [value for value in values if value != now]
            values = [now, *(others[:1] if isinstance(now, str) else others[-1:])]
        return [spelled(value) for value in values]

    def varied(self) -> Values:
        """The settings that vary in this view. One that the recipe no longer has is dropped."""
        kept = {k: v for k, v in self.values.get(self.view, {}).items() if self._has(k)}
        key = "selection" if self.view == "compare" else "population"
        self.values[self.view] = kept or {key: self.usual(key, self.view)}
        return self.values[self.view]

    def _has(self, key: str) -> bool:
        return key in variables(self.recipe)

    def plan(self) -> Plan:
        vary: Vary | None = None
        if self.view == "compare" and self.changes is not None:
            vary = self.changes
        elif self.view != "baselines":
            vary = self.varied()
            if any(len(values) < 2 for values in vary.values()):
                raise GavizError("Give at least two values to try.")
        return varying(self.recipe, vary, self.seeds, self.evaluations, self.view == "baselines")

    def cost(self, plan: Plan) -> Cost:
        if self._priced is None or self._priced[0] != plan.fingerprint:
            self._priced = plan.fingerprint, cost(plan)
        return self._priced[1]

    def start(self, plan: Plan, title: str = "") -> None:
        if self.view in self.jobs:
            self.jobs[self.view].stop()
        self.jobs[self.view] = Job(plan, self.cost(plan), title)

    def ask(self, title: str, recipe: Recipe, view: str, vary: Vary) -> None:
        """Set up a question, and begin at once if that takes little time."""
        self.use(recipe)
        self.view, self.seeds = view, Bench.seeds
        if isinstance(vary, dict):
            self.values[view] = {key: [spelled(v) for v in values] for key, values in vary.items()}
        else:
            self.changes = [dict(change) for change in vary]  # type: ignore[arg-type]
        if old := self.jobs.pop(view, None):
            old.stop()
        if self.cost(plan := self.plan()).seconds < _WITHOUT_ASKING:
            self.start(plan, title)


def spelled(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def open_run() -> Run | None:
    """The run in the walkthrough, if there is one that can be run again."""
    seat = st.session_state.get("seat")
    return None if seat is None or seat.session.fixed else seat.run


def bench() -> Bench:
    """The lab follows the walkthrough: it takes up any run that was newly opened there."""
    if "bench" not in st.session_state:
        st.session_state["bench"] = Bench(recipes.build("onemax"))
    found: Bench = st.session_state["bench"]
    if (run := open_run()) and found.seen != (latest := recipes.fingerprint(run.recipe)):
        found.seen = latest
        found.use(run.recipe)
    return found
