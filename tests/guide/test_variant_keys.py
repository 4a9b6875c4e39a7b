from raspad.guide.text import source_of
from raspad.guide.topics import topics_for
from raspad.variants import load_variant
from tests.support.variant_keys import variant_with

KEYS = """
favor = { prejudice = false, moves = 3, moves_after_kick = 3 }
powers.ET.extra_dp = 2
"""


def whole_guide(variant):
    return "\n".join(source_of(topic, variant) for topic in topics_for(variant))


def test_the_guide_follows_a_designers_favor_and_dp_keys():
    usual, changed = whole_guide(load_variant("dissolution")), whole_guide(variant_with(KEYS))
    for words in ("Prejudice", "if you were [kicked](kicks) this year", "others, not", "decides three things"):
        assert words in usual and words not in changed
    for words in ("Ethiopia gets 2 more", "**move 3** of them."):
        assert words in changed and words not in usual
