"""The player: plain JavaScript that shows frames. It knows nothing about genetic algorithms."""

import base64
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent


@cache
def script() -> str:
    parts = ("quiz.js", "motion.js", "targets.js", "snapshot.js", "player.js")
    shell = (_HERE / "player.html").read_text("utf-8")
    return "\n".join(
        [f"const SHELL = `{shell}`;", *((_HERE / part).read_text("utf-8") for part in parts)]
    )


@cache
def styles() -> str:
    font = base64.b64encode((_HERE / "sans.woff2").read_bytes()).decode()
    face = (
        '@font-face{font-family:"Gaviz Sans";font-weight:400 700;'
        f'src:url(data:font/woff2;base64,{font}) format("woff2")}}'
    )
    return "\n".join(
        [face, *((_HERE / part).read_text("utf-8") for part in ("picture.css", "player.css"))]
    )


@cache
def picture_styles() -> str:
    """Enough for a picture on its own, inside an element of the class `gv-picture`."""
    return (_HERE / "picture.css").read_text("utf-8")
