"""The figures of a fairness test, as people read them."""

import math

from bot.presentation.wording import percent
from dice_core.fair import DRAWS, Bias, Fairness

_SMALLEST_PERCENTAGE = 1e-4


def how_often(test: Fairness) -> str:
    """Completes "fair dice look this uneven …"."""
    if test.is_bound:
        return f"under 1 time in {DRAWS // 3 // 1000 * 1000:,}"  # no hit in n draws bounds a chance by 3/n
    if test.p >= _SMALLEST_PERCENTAGE:
        return f"{percent(test.p)} of the time"
    return f"1 time in {roughly(1 / test.p) if test.p > 1e-9 else _scientific(-test.log10_p, 1)}"


def p_value(test: Fairness, digits: int = 3) -> str:
    return f"{test.p:.{digits}g}" if test.p >= _SMALLEST_PERCENTAGE else _scientific(test.log10_p, digits - 1)


def roughly(amount: float) -> str:
    """To two digits."""
    return f"{round(float(f'{amount:.2g}')):,}"


def results(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"


def shares(bias: Bias) -> tuple[str, str]:
    """The fair and the biased chance, with the decimals that it takes to show how they differ."""

    def shown(share: float) -> str:
        decimals = max(0, 1 - math.floor(math.log10(100 * min(share, bias.biased - bias.fair))))
        return f"{100 * share:.{decimals}f}".removesuffix(".0") + "%"

    return shown(bias.fair), shown(bias.biased)


def _scientific(log10: float, decimals: int) -> str:
    exponent = math.floor(log10)
    mantissa, carry = f"{10 ** (log10 - exponent):.{decimals}e}".split("e")
    return f"{mantissa}e{exponent + int(carry)}"
