"""The words of orders, other than names."""

from raspad.model.units import UnitKind


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


KINDS = {
    **dict.fromkeys(("a", "army"), UnitKind.ARMY),
    **dict.fromkeys(("f", "fleet"), UnitKind.FLEET),
    **dict.fromkeys(("w", "wing"), UnitKind.WING),
    **dict.fromkeys(("e", "embassy", "emb"), UnitKind.EMBASSY),
}
HOLD = _set("h hold holds holding hld stand stands standing stay stays staying remain remains xxx")
MOVE = _set("- m move moves moving mv attack attacks attacking sortie sorties go goes advance advances sail sails")
MOVE |= _set("march marches invade invades moved")
SUPPORT = _set("s sup supp supt sups spt support supports supporting sa sf sw sh")
CONVOY = _set("c con conv convoy convoys convoying transport transports carry carries ca")
RETREAT = _set("r ret retreat retreats retreating withdraw withdraws")
DISBAND = _set("d disband disbands disbanding remove removes removal destroy otb")
BUILD = _set("b build builds building")
WAIVE = _set("waive waives waived")
TO = _set("to into towards toward -")
VIA = _set("via by through thru using convoyed")
VERBS = HOLD | MOVE | SUPPORT | CONVOY | RETREAT | DISBAND | BUILD | WAIVE
AFTER_UNIT = VERBS | TO  # what follows the unit in an order

ARTICLES = _set("the my our own your their his her an new minor neutral unit")
POINTS = _set("dp dps point points pt pts vote votes")
NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
COMPASS = {"n": "nc", "s": "sc", "e": "ec", "w": "wc"}
COMPASS_WORDS = {
    **dict.fromkeys(("north", "northern"), "nc"),
    **dict.fromkeys(("south", "southern"), "sc"),
    **dict.fromkeys(("east", "eastern"), "ec"),
    **dict.fromkeys(("west", "western"), "wc"),
}

SEPARATORS = _set(", ; . & + / | ! ? and then also plus")
# What a pasted result, or a remark, starts with.
RESULTS = _set(
    "bounce bounced bounces succeed succeeds succeeded success successful complete completes completed fail fails"
    " failed failure cut void voided dislodged dislodges disabled disables disrupted destroyed illegal legal ok"
    " resolved criss held moved given"
)
REMARKS = _set("as because since per just this i im we thanks thank thx please pls hopefully sorry like again now so")
# These change what an order means, or whether it is one.
HEDGES = _set(
    "if unless or otherwise else not dont doesnt wont never cancel ignore scratch maybe might perhaps should could"
    " would last previous previously was no actually"
)
GREETINGS = _set("hi hello hey dear thanks thank thx cheers regards best love yours sorry from signed")
KEYWORDS = VERBS | TO | VIA | POINTS | RESULTS | REMARKS | HEDGES | SEPARATORS | ARTICLES | KINDS.keys()
KEYWORDS |= _set("in at on from for with coast nc sc ec wc all")
