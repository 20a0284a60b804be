"""The lab's views that need no job: theory against the record, and the whole search space."""

import threading
from collections import OrderedDict
from typing import Any

import streamlit as st

from gaviz import recipe as recipes
from gaviz.core.run import Run
from gaviz.lab import space as spaces
from gaviz.lab import theory as theories
from gaviz.lab.exhibits import Exhibit, exhibit
from gaviz.ui import jobs, lab_forms
from gaviz.ui.forms import Form
from gaviz.ui.lab_bench import Bench
from gaviz.ui.lab_parts import figure, panel, words
from gaviz.ui.lab_results import visit

TOPICS = {  # the button, and the chart's title
    "picks": ("Who gets picked", "Picks, expected and observed"),
    "takeover": ("Takeover time", "How fast the best spreads"),
    "drift": ("Drift", "Luck alone"),
    "schema": ("The schema theorem", "A schema and its bound"),
}
_PATIENCE, _KEPT = 3, 32  # seconds to wait for a long run; exhibits
_shown: OrderedDict[str, Exhibit] = OrderedDict()
_lock = threading.Lock()


def _options(bench: Bench) -> Form:
    return lab_forms.form(bench, "options", bench.options.__setitem__)


def _generation(bench: Bench, run: Run) -> int:
    chosen = min(bench.options.get("generation", 0), run.last)
    if run.last:
        st.slider("Generation", 0, run.last, **_options(bench).bound("generation", chosen))
    return int(chosen)


def _operator(bench: Bench, group: str) -> None:
    fields, operator = lab_forms.recipe_form(bench, group), recipes.operators(bench.recipe)[group]
    fields.choice(group, operator)
    for name in operator.settings:
        fields.by_key(f"{group}.{name}")


def _population(bench: Bench, topic: str, sizes: list[int]) -> int:
    chosen = bench.options.get(topic, 20)
    st.select_slider("Population", sizes, **_options(bench).bound(topic, chosen))
    return int(chosen)


def _experiment(bench: Bench, topic: str, size: int) -> Exhibit:
    key = f"{topic} {size} {bench.recipe.selection if topic == 'takeover' else ''}"
    if (made := _shown.get(key)) is None:
        with st.spinner("Running the experiment…"):
            made = exhibit(topic, bench.recipe, {"population": size})
        with _lock:
            _shown[key] = made
            if len(_shown) > _KEPT:
                _shown.popitem(last=False)
    return made


def theory(bench: Bench, controls: Any, answer: Any) -> None:
    topic, options = bench.options.get("topic", "picks"), dict[str, Any]()
    with controls:
        bound = _options(bench).bound("topic", topic)
        st.radio("Theory", TOPICS, format_func=lambda name: TOPICS[name][0], **bound)
        if topic in ("picks", "schema"):
            lab_forms.problem(bench)
        if topic != "drift":
            _operator(bench, "selection")
        if topic in ("takeover", "drift"):
            sizes = [4, 10, 20, 50, 100] + [200, 500, 1_000] * (topic == "takeover")
            options["population"] = _population(bench, topic, sizes)
        elif topic == "picks":
            options["generation"] = _generation(bench, jobs.run_of(bench.recipe, _PATIENCE))
        else:
            options["schema"] = bench.options.get(
                "schema", "1**0*"[: bench.recipe.problem.encoding.n]
            )
            st.text_input(
                "Schema",
                help="A pattern of genes: 0, 1, or * for either. Stars at the end may be left out.",
                **_options(bench).bound("schema", options["schema"]),
            )
    with answer:
        if "population" in options:
            shown = _experiment(bench, topic, options["population"])
        else:
            shown = exhibit(topic, jobs.run_of(bench.recipe, _PATIENCE), options)
        if picked := _show(topic, TOPICS[topic][1], shown, clickable=topic == "drift"):
            visit(bench, theories.drift_run(options["population"], picked["seed"]))


def space(bench: Bench, controls: Any, answer: Any) -> None:
    with controls:
        lab_forms.problem(bench)
    if reason := spaces.refusal(bench.recipe.problem):
        with answer, panel("before"):
            words("This search space is too large to draw.", f"{reason} Try a smaller problem.")
            with st.container(horizontal=True):
                for name in ("backpack", "x-squared", "production", "peaks"):
                    small = recipes.build(name)
                    st.button(small.problem.title, on_click=bench.use, args=(small,))
        return
    run = jobs.run_of(bench.recipe, _PATIENCE)
    with controls:
        generation = _generation(bench, run)
        if bench.recipe.problem.constraint:
            _operator(bench, "constraint")
    with answer:
        _show("space", "The whole search space", exhibit("space", run, {"generation": generation}))


def _show(name: str, title: str, shown: Exhibit, clickable: bool = False) -> dict[str, Any] | None:
    with panel("verdict"):
        words(shown.sentence)
    note = shown.note + " Click a run's end to open it in the walkthrough." * clickable
    return figure(name, title, shown.chart, shown.table, note, f"lab {name}" * clickable)
