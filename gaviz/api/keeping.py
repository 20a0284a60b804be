"""The three kinds of file that a run can be kept as."""

from pathlib import Path

from gaviz.core.run import Run
from gaviz.core.settings import GavizError
from gaviz.files import disk, recipes, saved


def content(run: Run, suffix: str) -> bytes:
    if suffix == ".html":
        from gaviz.teach.export import page

        return page(run).encode()
    return recipes.dumps(run.recipe).encode() if suffix == ".toml" else saved.dumps(run)


def check_destination(path: disk.File) -> None:
    file = Path(path).expanduser()
    if file.suffix.lower() not in (".json", ".toml", ".html"):
        raise GavizError(
            f"Cannot save as {path}. End the name with .json for the whole run, .toml for its "
            "recipe or .html for a page."
        )
    if not file.parent.is_dir():
        raise GavizError(f"Cannot write {path}: there is no folder {file.parent}.")


def save(run: Run, path: disk.File) -> None:
    check_destination(path)
    disk.write(path, content(run, Path(path).suffix.lower()))
