"""The walkthrough's settings."""

from dataclasses import replace
from typing import Any

import streamlit as st

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.settings import GavizError
from gaviz.presets import PRESETS
from gaviz.story import example
from gaviz.story.futures import yours
from gaviz.story.looks import look_of
from gaviz.ui import current, shell
from gaviz.ui.forms import Form


def _changed(key: str, value: Any) -> None:
    recipe = current.seat().run.recipe
    try:
        changed = recipes.build(value) if key == "preset" else recipes.change(recipe, {key: value})
        current.put(changed)
        if key != "preset" and yours(recipe) and not yours(changed):
            st.toast("Your pins were removed, as the decisions that they fixed are gone.")
    except GavizError as error:
        st.session_state["refusal"] = str(error)


def panel(recipe: Recipe) -> None:
    form, message = Form(recipe, _changed, "settings"), st.container()
    run, operators, stopping, own = st.tabs(
        ["Problem", "Operators", "Stopping", "Your own example"]
    )
    with run:
        st.selectbox(
            "Problem",
            PRESETS,
            format_func=lambda name: PRESETS[name].title,
            **form.bound("preset", recipe.preset),
        )
        form.fields(recipe, 2)
        form.fields(recipe.problem, 2)
    with operators:
        for group, operator in recipes.operators(recipe).items():
            form.operator(group, operator)
    with stopping:
        st.caption("The first rule to be met ends the run. An empty one is not used.")
        form.fields(recipe.stop, 2)
    with own:
        _example(recipe)
    if refusal := st.session_state.pop("refusal", None):
        with message:
            shell.complain(refusal)


def _example(recipe: Recipe) -> None:
    """A first population and decisions from a teacher's slides."""
    look, prompts = look_of(recipe.problem), example.prompts(recipe)
    sample = "\n".join(
        " ".join(map(look.label, genes))
        for genes in current.seat().run.generations[0].genes[:3, :12]
    )

    def apply() -> None:
        shell.outdated()
        typed = st.session_state
        try:
            first = example.population(look, typed["example first"])
            base = recipe if first is None else recipes.change(recipe, {"first": first})
            generation = typed["example generation"]
            pins = example.pins(
                base, generation, {name: typed[f"example {name}"] for name in prompts}
            )
            others = tuple(pin for pin in base.pins if pin.generation != generation)
            current.put(replace(base, pins=others + pins)).open_at("0.first")
        except GavizError as error:
            typed["refusal"] = str(error)

    with st.form("example", border=False):
        left, right = st.columns(2)
        left.text_area(
            "First population, one individual a line",
            key="example first",
            placeholder=sample,
            height=200,
        )
        left.number_input("The decisions are for generation", 1, key="example generation")
        for name, how in prompts.items():
            right.text_input(
                name.capitalize(),
                key=f"example {name}",
                help=how,
                placeholder=how.split(": ", 1)[1],
            )
        right.caption("Whatever you leave empty is left to the dice.")
        st.form_submit_button("Use this example", on_click=apply, type="primary")
