"""Words the notes that say which parts of the maps are reconstructed. The rulebook gives those only in images."""

from collections.abc import Sequence

from raspad.model.board import Basis
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.variants import load_variant

# This must match the sentence in the bundled variants' notes, which their copies inherit.
RECONSTRUCTION = "This board is a reconstruction, and some borders will differ from the author's map."
# The lines are short enough to clear the page's zoom buttons on a phone.
LETTERS_ARE_OURS = (
    "The lettering of the top two rows (Favor 4 and 5)",
    "is Raspad's own, not the author's.",
)
# Of the 50 embassies, §11.3 places Ethiopia's and Yugoslavia's, and a Favor of 0 (§7) puts six more in a Perimeter.
LETTERS_AND_HEXES_ARE_OURS = (
    "34 default starting hexes and the lettering of the top",
    "two rows (4 and 5) are Raspad's, not the author's.",
)


def board_note(variant: Variant) -> str:
    """Return the variant's note, which stops calling the board a reconstruction once every border has been checked."""
    note: str = variant.data.get("note", "")
    if all(border.basis in (Basis.CONFIRMED, Basis.CORRECTED) for border in variant.board.borders):
        return note.replace(RECONSTRUCTION, "").strip()
    return note


def favor_note(variant: Variant, start: Position | None) -> Sequence[str]:
    """Return the lines of the Favor Map's note. `start` is the game's first position, which may have its own set-up."""
    bundled = load_variant("dissolution")
    if variant.by_slice.keys() != bundled.by_slice.keys():
        return ()  # this is not Dissolution's Favor Map
    embassies = (start or variant.opening).embassies
    is_default = all(spaces == bundled.opening.embassies.get(power) for power, spaces in embassies.items())
    return LETTERS_AND_HEXES_ARE_OURS if is_default else LETTERS_ARE_OURS
