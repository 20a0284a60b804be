"""Below the player, for problems that learn from a table."""

from gaviz.core.run import Run


def below(run: Run) -> None:
    return
