"""The command that makes offline pages."""

import re
from pathlib import Path
from typing import Any

import click

from gaviz.cli.common import main
from gaviz.cli.options import finished, takes_recipe
from gaviz.core.settings import GavizError


@main.command()
@takes_recipe
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="An .html file; for a course, a folder.",
)
@click.option("--detail", metavar="A-B", help="The generations whose every decision is kept.")
def export(what: str, settings: dict[str, Any], out: Path, detail: str | None) -> None:
    """Write WHAT as a page that needs no Python and no network.

    WHAT may also be a lesson (.md), a folder of lessons, or `course` for the built-in ones.
    """
    from gaviz.files.disk import write
    from gaviz.teach import export as runs
    from gaviz.teach.course import lessons, static

    if what == "course" or what.lower().endswith(".md") or Path(what).is_dir():
        if settings or detail:
            raise GavizError("A lesson has its own settings. Edit its file to change them.")
        if what.lower().endswith(".md"):
            pages = {out: static.lesson_page(lessons.load(Path(what)))}
        else:
            course = lessons.course(None if what == "course" else Path(what))
            pages = {out / name: html for name, html in static.course_pages(course).items()}
            try:
                out.mkdir(exist_ok=True)
            except OSError as error:
                raise GavizError(f"Cannot make the folder {out}: {error.strerror}.") from None
    else:
        span = re.fullmatch(r"\s*(\d+)(?:\s*[-–:]\s*(\d+))?\s*", detail or "")
        if detail and not span:
            raise GavizError(
                f"--detail must be a generation or a range such as 3-5, not {detail!r}."
            )
        generations = range(int(span[1]), int(span[2] or span[1]) + 1) if span else None
        pages = {out: runs.page(finished(what, settings), generations)}
    for path, html in pages.items():
        write(path, html.encode())
        click.echo(f"Wrote {path} ({-(-len(html.encode()) // 1000):,} KB).")
