"""Numbers and lists as a reader wants them."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_DOWN, Decimal


def number(value: float, digits: int = 4) -> str:
    """With a real minus sign, thousands marked, and at least `digits` significant digits."""
    value = float(value)
    if not math.isfinite(value):
        return "undefined"
    if value == 0:
        return "0"
    if not 1e-5 <= abs(value) < 1e13:
        mantissa, exponent = f"{value:.{digits - 2}e}".split("e")
        return f"{float(mantissa):g}e{int(exponent)}".replace("-", "−")
    places = max(digits - 1 - math.floor(math.log10(abs(value))), 0 if abs(value) >= 1e4 else 1)
    text = f"{value:,.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", "−")


def apart(values: Iterable[float]) -> Callable[[float], str]:
    """A way to write numbers with enough digits for these to look different where they are."""
    distinct = {float(value) for value in values}
    enough = (n for n in range(4, 17) if len({number(v, n) for v in distinct}) == len(distinct))
    digits = next(enough, 17)
    return lambda value: number(value, digits)


def percent(share: float) -> str:
    return f"{number(float(f'{100 * share:.3g}'), 3)}%"


def truncated(roll: float, places: int) -> str:
    return f"{Decimal(repr(float(roll))).quantize(Decimal(10) ** -places, ROUND_DOWN):f}"


def shown_roll(roll: float, decide: Callable[[float], object]) -> str:
    """The roll, cut short, with as many digits as it takes to give the same decision."""
    shown = (truncated(roll, places) for places in range(2, 18))
    return next((text for text in shown if decide(float(text)) == decide(roll)), repr(roll))


def threshold(chance: float, rolls: Iterable[float]) -> str:
    """A chance, with enough digits for each of these rolls to lie on the proper side of it."""
    rolls = list(rolls)
    shown = (f"{Decimal(f'{chance:.{digits}g}'):f}" for digits in range(3, 18))
    return next(text for text in shown if all((r < float(text)) == (r < chance) for r in rolls))


def count(how_many: float, noun: str, plural: str = "") -> str:
    return f"{number(how_many)} {noun if how_many == 1 else plural or noun + 's'}"


def ordinal(n: int) -> str:
    ending = "th" if 10 < n % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n:,}{ending}"


def listing(items: Sequence[object], most: int = 6) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def power_of_ten(exponent: float) -> str:
    """A count, given as its logarithm because it may be too large for a float."""
    if exponent < 12:
        return f"{round(10**exponent):,}"
    raised = str(math.floor(exponent)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"about {math.floor(10 ** (exponent % 1) * 10) / 10:g} × 10{raised}"
