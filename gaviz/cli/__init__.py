"""The `gaviz` command. Each module here adds its own subcommands."""

import importlib
import pkgutil

from gaviz.cli.common import main

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["main"]
