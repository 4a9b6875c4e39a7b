"""Words the numbers in a study's sentences."""

import math


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def round_games(games: float) -> int:
    """Round a number of games up to two figures, and to a multiple of 5: it is only an estimate."""
    step = max(5, 10 ** (len(str(int(games))) - 2))
    return max(1, math.ceil(games / step)) * step


def apart(one: float, other: float, style: str, digits: int) -> tuple[str, str]:
    """Format two numbers as `f` or `%`, with more digits if they would otherwise look alike."""
    while digits < 4 and one != other and f"{one:.{digits}{style}}" == f"{other:.{digits}{style}}":
        digits += 1
    return f"{one:.{digits}{style}}", f"{other:.{digits}{style}}"
