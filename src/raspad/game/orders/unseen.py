"""Words the refusal to judge orders that an earlier release stored, and that today's reader questions."""

from collections.abc import Mapping, Sequence

from raspad.model.lines import Line
from raspad.model.variant import Variant


def refusal_for(variant: Variant, questions: Mapping[str, Sequence[Line]], to_go_on: str) -> str:
    """Say why the phase was not judged. `to_go_on` is how to judge without the lines. Secret."""
    rows = [
        f"  {variant.powers[power].name}, line {line.number}, {line.text!r}: {line.fault}"
        for power, lines in questions.items()
        for line in lines
    ]
    heading = "Nothing was judged. An earlier Raspad stored these lines, and they are now in question:"
    return "\n".join(
        [heading, *rows, f"Submit those powers' orders again; or, to judge without the lines, {to_go_on}."]
    )
