"""A simulation's results, as bars with their confidence intervals."""

from collections.abc import Mapping
from typing import Any

from raspad.draw import style
from raspad.draw.svg import document, tag, text

LEFT, BAR, COLUMN, ROW = 230, 300, 410, 46


def chart(results: Mapping[str, Any]) -> str:
    powers = sorted(results["powers"].values(), key=lambda row: (-row["wins"]["rate"], -row["vp"]["mean"]))
    size = (LEFT + 3 * COLUMN, 230 + ROW * len(powers))
    title = f"{results['variant']}: {results['games']} games between bots"
    parts = [
        tag("rect", width=size[0], height=size[1], fill=style.PAPER),
        text(title, (size[0] / 2, 62), 42, font_family=style.SERIF),
        text(
            f"Whiskers are 95% intervals. Games stop after {results['years']} years.",
            (size[0] / 2, size[1] - 28),
            21,
            style.SOFT_INK,
        ),
    ]
    parts += [text(row["name"], (LEFT - 20, 168 + ROW * i), 25, anchor="end") for i, row in enumerate(powers)]
    for column, (key, figure, heading) in enumerate(
        (("wins", "rate", "Wins"), ("survival", "rate", "Survival"), ("vp", "mean", "Mean VP"))
    ):
        x = LEFT + COLUMN * column
        scale = BAR / (max(row[key]["high"] or row[key][figure] for row in powers) or 1)
        parts.append(text(heading, (x, 122), 26, anchor="start", font_weight=700))
        for index, row in enumerate(powers):
            y, cell = 160 + ROW * index, row[key]
            low, high = (x + scale * (cell[figure] if cell[end] is None else cell[end]) for end in ("low", "high"))
            parts.append(
                tag("rect", x=x, y=y - 14, width=scale * cell[figure], height=28, fill=row["color"], stroke=style.INK)
            )
            whisker = f"M{low:.1f},{y - 7}v14m0,-7H{high:.1f}m0,-7v14"
            parts += [
                tag("path", d=whisker, fill="none", stroke=c, stroke_width=w)
                for c, w in (("#fff", 4.5), (style.INK, 2))
            ]
            parts.append(
                text(
                    f"{cell[figure]:.0%}" if figure == "rate" else f"{cell[figure]:.1f}",
                    (high + 10, y + 8),
                    22,
                    anchor="start",
                )
            )
    return document("".join(parts), size, title)
