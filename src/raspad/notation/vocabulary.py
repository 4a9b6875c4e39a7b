"""The words of orders, other than names."""

from raspad.model.units import UnitKind


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


KINDS = {
    **dict.fromkeys(("a", "army", "armies"), UnitKind.ARMY),
    **dict.fromkeys(("f", "fleet", "fleets"), UnitKind.FLEET),
    **dict.fromkeys(("w", "wing", "wings"), UnitKind.WING),
    **dict.fromkeys(("e", "embassy", "emb"), UnitKind.EMBASSY),
}
HOLD = word_set("h hold holds holding hld stand stands standing stay stays staying remain remains xxx")
HOLD |= word_set("held stood stayed remained")
MOVE = word_set("- m move moves moving mv attack attacks attacking sortie sorties go goes advance advances sail sails")
MOVE |= word_set("march marches invade invades moved attacked advanced sailed marched invaded")
SUPPORT = word_set("s sup supp supt sups spt support supports supporting supported sa sf sw sh")
CONVOY = word_set("c con conv convoy convoys convoying convoyed transport transports carry carries ca")
RETREAT = word_set("r ret retreat retreats retreating retreated withdraw withdraws withdrew")
DISBAND = word_set("d disband disbands disbanding disbanded remove removes removed removal destroy otb")
BUILD = word_set("b build builds building built place")
WAIVE = word_set("waive waives waived")
TO = word_set("to into towards toward -")
VIA = word_set("via by through thru using convoyed")
VERBS = HOLD | MOVE | SUPPORT | CONVOY | RETREAT | DISBAND | BUILD | WAIVE
AFTER_UNIT = VERBS | TO  # what follows the unit in an order

ARTICLES = word_set("the my our own your their his her an new minor neutral unit")
POINTS = word_set("dp dps point points pt pts vote votes")
NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
COMPASS = {"n": "nc", "s": "sc", "e": "ec", "w": "wc"}
COMPASS_WORDS = {
    **dict.fromkeys(("north", "northern"), "nc"),
    **dict.fromkeys(("south", "southern"), "sc"),
    **dict.fromkeys(("east", "eastern"), "ec"),
    **dict.fromkeys(("west", "western"), "wc"),
}

SEPARATORS = word_set(", ; . & + / | ! and then also plus")
# What a pasted result starts with.
RESULTS = word_set(
    "bounce bounced bounces succeed succeeds succeeded success successful complete completes completed fail fails"
    " failed failure cut void voided dislodged dislodges disabled disables disrupted destroyed illegal legal ok"
    " resolved criss held moved given standoff"
)
CHANGES = word_set("change amend make replace switch")
CANCELS = word_set("cancel rescind revoke retract unorder scratch delete clear undo")
# Words that are never a guess at a place's name.
KEYWORDS = VERBS | TO | VIA | POINTS | RESULTS | SEPARATORS | ARTICLES | KINDS.keys() | CANCELS
KEYWORDS |= word_set("in at on from for with coast nc sc ec wc all as if or not no else was instead please thanks")
KEYWORDS |= word_set("per just this like again now so last")
