"""The player: plain JavaScript that shows frames. It knows nothing about genetic algorithms."""

import base64
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent


@cache
def read(*names: str) -> str:
    return "\n".join((_HERE / name).read_text("utf-8") for name in names)


def script() -> str:
    parts = read("quiz.js", "motion.js", "targets.js", "snapshot.js", "player.js", "controls.js")
    return f"const SHELL = `{read('player.html')}`;\n{parts}"


@cache
def styles() -> str:
    font = base64.b64encode((_HERE / "sans.woff2").read_bytes()).decode()
    source = f'url(data:font/woff2;base64,{font}) format("woff2")'
    face = f'@font-face{{font-family:"Gaviz Sans";font-weight:400 700;src:{source}}}'
    return f"{face}\n{read('picture.css', 'player.css')}"
