"""WHAT, and the options that change it. Several commands share them."""

import functools
from collections.abc import Callable
from typing import Any

import click

from gaviz import api
from gaviz.core.settings import GavizError


def assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise GavizError(f"{text!r} needs a value. Write it as KEY=VALUE, such as population=20.")
    return key.strip(), value


def takes_recipe(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command WHAT and the options that change it, as `what` and `settings`."""

    @click.argument("what")
    @click.option("--seed", metavar="N", help="The same seed gives the same run.")
    @click.option(
        "--set",
        "changes",
        metavar="KEY=VALUE",
        multiple=True,
        help="Change a setting, such as crossover.rate=0.8.",
    )
    @functools.wraps(command)
    def with_recipe(what: str, seed: str | None, changes: tuple[str, ...], **rest: Any) -> None:
        settings = dict(map(assignment, changes))
        settings |= {name: value for name, value in (("seed", seed),) if value is not None}
        command(what, settings, **rest)

    return with_recipe


def finished(what: str, settings: dict[str, Any]) -> api.Run:
    """The run that a command was asked for."""
    return api.run(what, **settings)
