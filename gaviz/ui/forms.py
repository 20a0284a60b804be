"""Widgets for a recipe, made from the settings' own ranges, units and help."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from gaviz.core.operator import Operator
from gaviz.core.recipe import Recipe
from gaviz.core.settings import Setting, settings_of
from gaviz.recipe import GROUPS
from gaviz.story.parts import title
from gaviz.views.words import number

Changed = Callable[[str, Any], None]


class Form:
    """Every widget shows the recipe as it is, and reports a change to `changed`."""

    def __init__(self, recipe: Recipe, changed: Changed, name: str) -> None:
        self.recipe, self.changed, self.name = recipe, changed, name

    def bound(self, key: str, value: Any) -> dict[str, Any]:
        widget = f"{self.name}:{key}"
        st.session_state[widget] = value
        return {"key": widget, "on_change": lambda: self.changed(key, st.session_state[widget])}

    def field(self, key: str, about: Setting, value: Any, unit: str = "") -> None:
        unit = unit or about.unit
        label = key.rpartition(".")[2].replace("_", " ").capitalize() + f" ({unit})" * bool(unit)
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
            st.number_input(
                label, value=None, step=step, format="%d" if about.kind is int else "%g",
                help=about.help, placeholder="none", **self.bound(key, value),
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

    def operator(self, group: str, operator: Operator) -> None:
        problem = self.recipe.problem
        choices: dict[str, Any] = (
            problem.constraints()
            if group == "constraint"
            else GROUPS[group].choices(problem.encoding)
        )
        settings = settings_of(type(operator))
        first, *rest = st.columns(
            [2, 1.2, 1, 1, 1][: max(3, 1 + len(settings))], vertical_alignment="bottom"
        )
        first.selectbox(
            group.capitalize(), choices, format_func=lambda name: title(choices[name]),
            help=(type(operator).__doc__ or "").split("\n")[0], **self.bound(group, operator.name),
        )  # fmt: skip
        for column, (name, about) in zip(rest, settings.items(), strict=False):
            with column:
                unit = (
                    f"per {operator.settings['per']}"
                    if name == "rate" and "per" in settings
                    else ""
                )
                self.field(f"{group}.{name}", about, getattr(operator, name), unit)
        if "per" in settings:
            n = problem.encoding.n
            each = operator.chance(n) * (n if operator.settings["per"] == "gene" else 1)  # type: ignore[attr-defined]
            st.caption(f"With {n:,} genes, a child has {number(each, 3)} changes on average.")
