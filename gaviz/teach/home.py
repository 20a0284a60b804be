"""The folder of app.py, its settings and the lessons: in the wheel, or else the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
HOME = _PACKAGE / "home" if (_PACKAGE / "home").is_dir() else _PACKAGE.parent
