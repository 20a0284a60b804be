"""The Lab page: questions that one run cannot answer."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from gaviz import recipe as recipes
from gaviz.core.recipe import Recipe
from gaviz.core.settings import GavizError
from gaviz.files import links
from gaviz.lab.diagnosis import diagnose
from gaviz.lab.questions import QUESTIONS
from gaviz.ui import lab_bench, lab_forms, lab_parts, lab_results, lab_theory, shell
from gaviz.ui.lab_bench import Bench
from gaviz.ui.lab_parts import only, panel, words

VIEWS = {
    "questions": "Questions",
    "compare": "Compare",
    "sweep": "Sweep",
    "baselines": "Baselines",
    "theory": "Theory",
    "space": "Search space",
}


def page() -> None:
    bench = lab_bench.bench()
    lab_parts.styles()
    _follow_address(bench)
    with shell.sheet():
        st.segmented_control(
            "What to look into",
            VIEWS,
            required=True,
            format_func=lambda view: VIEWS[view],
            label_visibility="collapsed",
            **lab_forms.form(bench, "page", lambda _, view: setattr(bench, "view", view)).bound(
                "view", bench.view
            ),
        )
        with only(bench.view, VIEWS):
            (_questions if bench.view == "questions" else _workbench)(bench)


def _follow_address(bench: Bench) -> None:
    """A link may name a `view` or a `question`, and a recipe as links to the walkthrough do."""
    query = st.query_params.to_dict()
    if not query or query == bench.address:
        return
    bench.address = dict(query)
    view, question = query.pop("view", None), query.pop("question", None)
    try:
        for kind, name, known in (("view", view, VIEWS), ("question", question, QUESTIONS)):
            if name is not None and name not in known:
                raise recipes.unknown(kind, name, known)
        if "preset" in query:
            bench.use(links.from_query(query))
        bench.view = view or ("compare" if "preset" in query else bench.view)
        if "remedy" in query:
            _try_remedy(bench, query["remedy"])
        elif question:
            _ask(question, bench.recipe if "preset" in query else QUESTIONS[question].example())
    except GavizError as error:
        bench.refusal = str(error)


def _try_remedy(bench: Bench, finding: str) -> None:
    run = lab_bench.open_run()
    remedy = run and next((one.remedy for one in diagnose(run) if one.name == finding), None)
    if not (run and remedy):
        raise GavizError("That remedy was for a run that is no longer open in the walkthrough.")
    bench.ask(f"Remedy: {remedy.words}", run.recipe, "compare", [{}, remedy.change])


def _ask(name: str, recipe: Recipe) -> None:
    question, bench = QUESTIONS[name], lab_bench.bench()
    try:
        bench.ask(question.title, recipe, question.view, question.values(recipe))
    except GavizError as error:
        bench.refusal = str(error)


def _refusal(bench: Bench) -> None:
    with st.container():
        if bench.refusal:
            shell.complain(bench.refusal)
    bench.refusal = ""


def _questions(bench: Bench) -> None:
    st.header("One run can mislead. Ask many.", anchor=False)
    words("", "Every setting is tried with 30 seeds, on the same budget of evaluations.")
    _refusal(bench)
    *places, last = (*st.columns(3), *st.columns(3))
    own = lab_bench.open_run()
    if own and not st.toggle(
        f"Ask about the run in the walkthrough: {shell.literal(own.problem.title)}"
    ):
        own = None
    for place, (name, question) in zip(places, QUESTIONS.items(), strict=True):
        recipe = own.recipe if own else question.example()
        label = f"Find out on {shell.literal(recipe.problem.title)}"
        with place:
            _card(name, question.title, question.line, label, partial(_ask, name, recipe))
    with last:
        line = "Any problem, any setting, up to six recipes."
        _card(
            "own", "Something else?", line, "Set it up", partial(setattr, bench, "view", "compare")
        )


def _card(name: str, title: str, line: str, label: str, act: Callable[[], None]) -> None:
    with panel(f"question-{name}", height="stretch"):
        words(title, line)
        st.button(label, f"ask-{name}", on_click=act)


def _workbench(bench: Bench) -> None:
    left, right = st.columns([7, 19], gap="medium")
    controls, answer = left.container(key="lab-controls"), right.container(key="lab-answer")
    if bench.refusal:
        with answer:
            _refusal(bench)
    try:
        if bench.view in ("theory", "space"):
            (lab_theory.theory if bench.view == "theory" else lab_theory.space)(
                bench, controls, answer
            )
            return
        with controls:
            lab_forms.problem(bench)
            if bench.view != "baselines":
                (lab_forms.compared if bench.view == "compare" else lab_forms.swept)(bench)
            planned = lab_forms.start(bench)
        with answer:
            lab_results.show(bench, planned)
    except GavizError as error:
        with answer:
            shell.complain(error)
