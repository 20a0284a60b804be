"""The lab's controls: the recipe, what varies, and the button that starts the runs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.settings import GavizError
from gaviz.lab.plan import BUDGET, MOST_COMPARED, SEEDS, UNCHANGED, allowance, name_of, unit_of
from gaviz.lab.questions import accepts, usual_values, variables
from gaviz.presets import PRESETS
from gaviz.ui import lab_jobs, shell
from gaviz.ui.forms import Form
from gaviz.ui.lab_bench import Bench, spelled

_SEVERAL, _NOTHING = "several settings", "nothing else"
_MOST_VALUES = 20


def form(
    bench: Bench, name: str, act: Callable[[str, Any], None], of: Recipe | None = None
) -> Form:
    """Widgets whose changes may be refused, with a message."""

    def changed(key: str, value: Any) -> None:
        try:
            act(key, value)
        except GavizError as error:
            bench.refusal = str(error)

    return Form(of or bench.recipe, changed, f"lab {name}")


def recipe_form(bench: Bench, name: str) -> Form:
    def change(key: str, value: Any) -> None:
        if key == "preset":
            bench.use(recipes.build(value))
        else:
            bench.recipe = recipes.change(bench.recipe, {key: value})

    return form(bench, name, change)


def problem(bench: Bench) -> None:
    recipe, fields = bench.recipe, recipe_form(bench, "recipe")
    own = recipe.preset if recipes.data_of(recipe) is not None else None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.selectbox(
            "Problem",
            PRESETS,
            format_func=lambda name: PRESETS[name].title + " (your data)" * (name == own),
            **fields.bound("preset", recipe.preset),
        )
        settings = st.popover("Settings", key="lab settings", on_change="rerun")
    if settings.open:
        with settings, st.container(width=640):
            about, operators, stopping = st.tabs(["Problem", "Operators", "Stopping"])
            with about:
                fields.fields(recipe, 2)
                fields.fields(recipe.problem, 2)
            with operators:
                _operators(fields)
            with stopping:
                fields.fields(recipe.stop, 2)


def _operators(fields: Form) -> None:
    for group, operator in recipes.operators(fields.recipe).items():
        fields.operator(group, operator)


def compared(bench: Bench) -> None:
    key = _SEVERAL if bench.changes is not None else next(iter(bench.varied()))

    def choose(_: str, new: str) -> None:
        if new == _SEVERAL:
            bench.changes = [{key: value} for value in bench.varied()[key]]
            bench.changes += [{} for _ in range(2 - len(bench.changes))]
        else:
            bench.changes, bench.values["compare"] = None, {new: bench.usual(new, "compare")}

    _setting(bench, "What differs", key, [*variables(bench.recipe), _SEVERAL], choose)
    if bench.changes is None:
        _values(bench, key, MOST_COMPARED)
    else:
        _recipes(bench, bench.changes)


def swept(bench: Bench) -> None:
    keys, every = [*bench.varied(), _NOTHING][:2], list(variables(bench.recipe))

    def choose(nth: int, _: str, new: str) -> None:
        old, chosen = bench.varied(), [new if at == nth else key for at, key in enumerate(keys)]
        bench.values["sweep"] = {
            key: old.get(key) or bench.usual(key, "sweep") for key in chosen if key != _NOTHING
        }

    _setting(bench, "Sweep", keys[0], every, partial(choose, 0))
    _values(bench, keys[0], _MOST_VALUES)
    others = [_NOTHING, *(key for key in every if key != keys[0])]
    _setting(bench, "Against", keys[1], others, partial(choose, 1))
    if keys[1] != _NOTHING:
        _values(bench, keys[1], _MOST_VALUES)


def _setting(
    bench: Bench, label: str, key: str, keys: list[str], choose: Callable[[str, str], None]
) -> None:
    bound = form(bench, bench.view, choose).bound(label, key)
    st.selectbox(label, keys, format_func=lambda key: key.replace(".", " ").capitalize(), **bound)


def _values(bench: Bench, key: str, most: int) -> None:
    about, chosen = variables(bench.recipe)[key], bench.varied()[key]

    def choose(_: str, typed: list[str]) -> None:
        values = [about.read(key, each) for each in typed]
        if about.kind in (int, float):
            values.sort(key=lambda value: (value is None, value))
        bench.values[bench.view][key] = list(dict.fromkeys(map(spelled, values)))

    offered = [*map(spelled, usual_values(bench.recipe, key)), *chosen]
    typing = about.kind in (int, float)
    unit = unit_of(key, bench.recipe) or about.unit
    st.multiselect(
        "Values" + f" ({unit})" * bool(unit),
        list(dict.fromkeys(offered)),
        help=(about.help + " Type a number to add it." * typing) or None,
        max_selections=most,
        accept_new_options=typing,
        select_all=False,
        wrap=True,
        **form(bench, f"{bench.view} values", choose).bound(key, chosen),
    )


def _recipes(bench: Bench, changes: list[dict[str, Any]]) -> None:
    """A row for each recipe, with its settings one click away."""

    def change(nth: int, key: str, value: Any) -> None:
        wanted = recipes.overlay(changes[nth], {key: value})
        recipes.change(bench.recipe, wanted)
        changes[nth] = wanted

    for nth, own in enumerate(changes):
        if not accepts(bench.recipe, own):  # the recipe beneath it has changed
            own.clear()
        changed = recipes.change(bench.recipe, own)
        row = st.container(horizontal=True, gap="xsmall", wrap=False, vertical_alignment="center")
        row.text(name_of(own, changed) or UNCHANGED, width="stretch")
        opened = row.popover("Edit", key=f"lab recipe {nth}", on_change="rerun")
        if len(changes) > 2:
            row.button(
                "✕", f"lab remove {nth}", "Remove", changes.__delitem__, (nth,), type="tertiary"
            )
        if opened.open:
            with opened, st.container(width=640):
                fields = form(bench, f"recipe {nth}", partial(change, nth), changed)
                for column, key in zip(st.columns(2), ("population", "generations"), strict=True):
                    with column:
                        fields.by_key(key)
                _operators(fields)
    if len(changes) < MOST_COMPARED:
        st.button("\\+ Add a recipe", on_click=changes.append, args=({},), type="tertiary")


def start(bench: Bench) -> Any:
    """The seeds, the budget, the cost and the button. Returns the fingerprint of the plan."""
    fields = form(bench, "effort", partial(setattr, bench))
    left, right = st.columns(2, gap="xsmall")
    left.number_input(
        "Seeds", 1, int(SEEDS.high), help=SEEDS.help, **fields.bound("seeds", bench.seeds)
    )
    right.number_input(
        "Evaluations",
        value=None,
        step=100,
        placeholder=f"{allowance(bench.recipe):,}",
        help=f"{BUDGET.help} It is the same for all. Empty: as many as the recipe allows.",
        **fields.bound("evaluations", bench.evaluations),
    )
    with shell.explained():
        plan = bench.plan()
        lab_jobs.check(price := bench.cost(plan))
        st.button("Run", type="primary", width="stretch", on_click=bench.start, args=(plan,))
        st.caption(str(price))
        return plan.fingerprint
    return None
