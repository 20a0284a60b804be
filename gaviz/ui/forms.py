"""Widgets for a recipe, made from the settings' own ranges, units and help."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from gaviz.core.operator import Operator
from gaviz.core.recipe import Recipe
from gaviz.core.settings import Setting, settings_of
from gaviz.recipe import GROUPS, describe, operators, unknown
from gaviz.story.parts import title
from gaviz.ui import shell
from gaviz.views.words import number

Changed = Callable[[str, Any], None]


def _unit(owner: Any, name: str) -> str:
    return f"per {owner.per}" if name == "rate" and hasattr(owner, "per") else ""


class Form:
    """Every widget shows the recipe as it is, and reports a change to `changed`."""

    def __init__(self, recipe: Recipe, changed: Changed, name: str) -> None:
        self.recipe, self.changed, self.name = recipe, changed, name

    def bound(self, key: str, value: Any) -> dict[str, Any]:
        widget = f"{self.name}:{key}"
        if st.session_state.get(widget, ...) != value:  # setting it would wipe what is being typed
            st.session_state[widget] = value

        def report() -> None:
            shell.outdated()
            self.changed(key, st.session_state[widget])

        return {"key": widget, "on_change": report}

    def field(
        self, key: str, about: Setting, value: Any, unit: str = "", whole_name: bool = False
    ) -> None:
        unit = unit or about.unit
        spelled = key.replace("constraint.", "penalty.").replace(".", " ")
        name = spelled if whole_name else key.rpartition(".")[2]
        label = name.replace("_", " ").capitalize() + f" ({unit})" * bool(unit)
        if about.kind is bool:
            st.toggle(label, help=about.help, **self.bound(key, value))
        elif about.choices:
            st.selectbox(label, about.choices, help=about.help, **self.bound(key, value))
        elif about.kind is str:
            st.text_input(label, help=about.help, **self.bound(key, value or ""))
        else:
            step = (
                1
                if about.kind is int
                else 0.05
                if math.isfinite(about.high) and about.high <= 2
                else 1.0
            )
            empty = "1 change a child" if key == "mutation.rate" else "not set"
            st.number_input(
                label, value=None, step=step, format="%d" if about.kind is int else "%g",
                help=about.help, placeholder=empty, **self.bound(key, value),
            )  # fmt: skip

    def fields(self, owner: Any, per_row: int = 3) -> None:
        settings = list(settings_of(type(owner)).items())
        for start in range(0, len(settings), per_row):
            columns = st.columns(per_row, vertical_alignment="bottom")
            for column, (name, about) in zip(
                columns, settings[start : start + per_row], strict=False
            ):
                with column:
                    self.field(owner.prefix + name, about, getattr(owner, name))

    def by_key(self, key: str) -> None:
        """One setting on its own. That of an operator which is not in use shows nothing."""
        recipe, (group, _, name) = self.recipe, key.rpartition(".")
        owners: dict[str, Any] = operators(recipe) | {"problem": recipe.problem}
        if key in operators(recipe):
            self.choice(key, owners[key])
            return
        owner = owners.get(group) if group else recipe if key in recipe.settings else recipe.stop
        if owner is not None and name in owner.settings:
            self.field(
                key,
                settings_of(type(owner))[name],
                getattr(owner, name),
                _unit(owner, name),
                whole_name=group != "problem",
            )
        elif group not in operators(recipe):
            raise unknown("setting", key, describe(recipe))

    def choice(self, group: str, operator: Operator) -> None:
        problem = self.recipe.problem
        choices: dict[str, Any] = (
            problem.constraints()
            if group == "constraint"
            else GROUPS[group].choices(problem.encoding)
        )
        st.selectbox(
            "Rule for the illegal" if group == "constraint" else group.capitalize(),
            choices, format_func=lambda name: title(choices[name]),
            help=(type(operator).__doc__ or "").split("\n")[0], **self.bound(group, operator.name),
        )  # fmt: skip

    def operator(self, group: str, operator: Operator) -> None:
        problem, settings = self.recipe.problem, settings_of(type(operator))
        first, *rest = st.columns(
            [2, 1.2, 1.2, 1.2, 1.2][: max(3, 1 + len(settings))], vertical_alignment="bottom"
        )
        with first:
            self.choice(group, operator)
        for column, (name, about) in zip(rest, settings.items(), strict=False):
            with column:
                self.field(f"{group}.{name}", about, getattr(operator, name), _unit(operator, name))
        if "per" in settings:
            n = problem.encoding.n
            each = operator.chance(n) * (n if operator.settings["per"] == "gene" else 1)  # type: ignore[attr-defined]
            st.caption(f"With {n:,} genes, the changes per child average {number(each, 3)}.")
