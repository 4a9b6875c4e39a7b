"""States a variant's rules in short: those of the whole game, and then those of this kind of phase."""

from collections.abc import Iterable, Iterator, Mapping

from raspad.bots.description.layout import Line, Rank, Section, some
from raspad.guide.features import features_of
from raspad.judge.situation import Situation
from raspad.model.favor_map import ROWS
from raspad.model.rules import Allotment, BuildSites, ConvoyPaths, DpRules, LoneSortie, Overspend
from raspad.model.variant import Variant

Features = Mapping[str, bool]

_SITES = {
    BuildSites.HOME: "a home centre of yours",
    BuildSites.EMERGENT: "a home centre of yours, or next to one, or next to where you built in an earlier year",
    BuildSites.ANYWHERE: "anywhere on the board",
}
_COUNTED = {
    Allotment.UNITS: "1 DP for each of your units",
    Allotment.CENTERS: "1 DP for each of your centres",
    Allotment.FIXED: "your power's fixed number of DP",
}
_CONVOYED_MOVE = {
    ConvoyPaths.INFERRED: "UNIT - PLACE via convoy",
    ConvoyPaths.OPTIONAL: "UNIT - PLACE via convoy, or by one path only, UNIT - CARRIER - PLACE",
    ConvoyPaths.REQUIRED: "UNIT - CARRIER - PLACE",
}


def rules_sections(sit: Situation) -> Iterator[Section]:
    variant, has = sit.variant, features_of(sit.variant)
    yield _section("The game", _basics(variant, has), _neutrals(variant, has))
    if sit.position.outcome:
        return
    if sit.is_movement:
        special = [*_convoys(variant, has), *_sorties(variant, has), *_votes(variant, has), *_kicks(variant, has)]
        yield _section("Rules of movement", _movement(variant, has), special)
    elif sit.is_winter:
        yield _section("Rules of Winter", _adjustments(variant, has), _embassies(has))
    else:
        yield _section("Rules of retreats", _retreats())


def _section(title: str, basic: Iterable[str], special: Iterable[str] = ()) -> Section:
    lines = [Line(Rank.BASIC_RULES, text) for text in basic] + [Line(Rank.RULES, text) for text in special]
    return Section(title, lines)


def _basics(variant: Variant, has: Features) -> Iterator[str]:
    rules, points = variant.rules, "VP" if has["vp"] else "centres"
    yield (
        f"{len(variant.players)} powers fight for the centres on a board of provinces. Players may bargain, but no "
        "promise binds. All give orders in secret, and these are carried out at once, with no dice."
    )
    yield (
        "A year is Spring movement, Autumn (Fall) movement, each with any retreats, and Winter. You take a centre by "
        "having a unit in it when Autumn ends, and keep it until another player does so. A free centre has no owner. "
        "A power with no centre is out."
    )
    total = sum(variant.board.vp.values())
    goal = f"centres worth {rules.victory} of the {total} victory points (VP)" if has["vp"] else ""
    yield (
        f"To win, end a year with {goal or f'{rules.victory} of the {total} centres'}, and more than anyone else."
        + (f" Powers with the same player add their {points} together." if variant.setup.shared_victory else "")
        + (f" At the end of {rules.last_year} the leader wins, and tied leaders draw." if rules.last_year else "")
    )
    yield (
        "A province holds one unit. An army (A) moves on land, and a fleet (F) at sea and along coasts."
        + (" A wing (W) is stationary, and reaches every province next to it." if has["wings"] else "")
    )
    yield (  # §4.2, §4.3
        f"In Winter you may have one unit for each {'VP' if has['vp'] else 'centre'}"
        if rules.vp_per_unit == 1
        else f"In Winter you may have one unit for every {rules.vp_per_unit} {points}, rounded up"
    ) + f". You can build only in an EMPTY centre that you own, which is {_SITES[rules.builds]}."
    yield (
        "A unit has strength 1, plus 1 for each support. A move succeeds only if it is stronger than any unit that "
        "stays there, and than every other move there. Otherwise it bounces, and the unit stays. A beaten unit is "
        "dislodged. Two units that move at each other fight, and swap only by convoy. No power dislodges its own unit, "
        "or helps to."
    )


def _neutrals(variant: Variant, has: Features) -> Iterator[str]:
    if has["minors"]:  # §3.5, §4.5
        yield (
            "Minor units are neutral and stationary. Each is a power by itself, unless it is listed as the same power "
            "as another. One that is destroyed returns in Winter if its centre is empty and free."
        )
    if has["nuclear"]:  # §3.6, §4.6
        mobile = [power.id for power in variant.nuclear if power.mobile]
        yield "Nuclear powers are neutral. Their units cannot be dislodged, and are stationary" + (
            f", but those of {some(mobile)} move and can dislodge. Such a unit takes no centre, but a centre "
            "that it stands in counts for neither victory nor builds."
            if mobile
            else "."
        )
    if variant.dp:
        yield f"Neutral units obey secret votes, paid in DP. For each movement you get {_allotment(variant.dp, has)}."
    if has["favor"]:  # §11.4
        yield (
            "You have Favor, from 0 to 5, with each nuclear power, and raise it in Winter by moving embassies. It caps "
            "the DP that you spend on that power's units"
            + (", and decides whom they may help" if has["prejudice"] else "")
            + ". At Favor 0, any unit of yours that ends a movement in that power's territory is destroyed."
        )


def _allotment(dp: DpRules, has: Features) -> str:  # §5.2, §5.3
    return (
        _COUNTED[dp.allotment]
        + (f", up to {dp.count_cap}" if dp.count_cap else "")
        + (f", and {dp.oil} more if you own any oil centre" if has["oil"] else "")
        + (f", but at most {dp.maximum}" if dp.maximum else "")
        + (f". A power that is out still gets {dp.exiles}" if dp.exiles else "")
    )


def _movement(variant: Variant, has: Features) -> Iterator[str]:
    paths = variant.rules.convoy_paths
    yield "Each unit takes one order. UNIT is a unit's letter and province. The forms are:"
    yield "- hold: UNIT H"
    yield "- move to a place that it reaches: UNIT - PLACE"
    yield "- support a unit that is not ordered to move: UNIT S UNIT"
    yield "- support a move: UNIT S UNIT - PLACE"
    yield "- convoy an army: UNIT C UNIT - PLACE"
    yield f"- move an army by convoy: {_CONVOYED_MOVE[paths]}" + (
        "" if paths == ConvoyPaths.INFERRED else ", naming each carrier's province in order"
    )
    if has["dp"]:
        yield "- vote: NUMBER: ORDER, which spends that many DP on an order for a neutral unit"
    yield "A unit with no order, or an illegal one, holds." + (
        " If you send no orders at all, your dislodged units cannot retreat." if variant.rules.strict_disorder else ""
    )
    yield (
        "A unit can support anybody's unit, but only into a province that the supporter itself reaches. The support "
        "counts only if that unit does just what it says. It is cut if another power attacks the supporter, even in "
        "vain, from anywhere but the province that it supports into, or if the supporter is dislodged."
    )


def _convoys(variant: Variant, has: Features) -> Iterator[str]:  # §3.3, §3.10, §3.11
    yield (
        f"A fleet at sea{', or a wing,' if has['wings'] else ''} can carry an army between two land provinces that it "
        "reaches. Carriers next to each other can form a chain"
        + (". For convoys, every wing is next to every other" if has["wings"] else "")
        + ". Each carrier must be ordered to convoy that move. The army stays if its chain loses a carrier, or if the "
        "convoy would be a paradox."
        + (" It does not cut support for an attack on a carrier that it needs." if variant.rules.rule21 else "")
    )


def _sorties(variant: Variant, has: Features) -> Iterator[str]:  # §3.7, §3.9
    if has["stationary"]:
        yield (
            "A stationary unit may be ordered to move. It never arrives, but it cuts support and bounces others as any "
            "move does."
            + (" If it meets nobody, it holds." if variant.rules.lone_sortie == LoneSortie.HOLD else "")
            + " If dislodged, it is destroyed."
        )
    if has["disabling"]:
        yield (
            f"An attack that wins, but is by a stationary unit{' or on a nuclear one' if has['nuclear'] else ''}, "
            "disables its target: that unit's support or convoy fails this turn."
        )


def _votes(variant: Variant, has: Features) -> Iterator[str]:  # §5.1, §9
    dp = variant.dp
    if dp is None:
        return
    yield (
        "A neutral unit obeys the legal order with the most DP from all players, and so can support your attack. With "
        f"a tie or no vote it holds{', or supports its partner if it has one' if has['pairs'] else ''}. Nobody learns "
        "who voted. DP cannot be saved."
        + (f" You may put at most {dp.unit_cap} on one unit." if dp.unit_cap else "")
        + f" If you overspend, you lose {'all your votes' if dp.overspend == Overspend.FORFEIT else 'the excess'}."
    )
    mobile = [power.id for power in variant.nuclear if power.mobile]
    exempt = f" This does not apply to {some(mobile)}." if mobile else ""
    if dp.deception:
        yield (
            "Your votes on a neutral power's units are void if your own unit attacks any unit of that power, or "
            f"supports or convoys such an attack.{exempt}"
        )
    if dp.cohesion:
        yield f"No neutral unit joins an attack on its own power.{exempt}"
        yield from (f"No {p.id} unit joins an attack on {some(p.spares)}." for p in variant.nuclear if p.spares)
    if has["prejudice"]:
        yield (
            "A nuclear unit supports or convoys a player's attack on another player's unit, or empty centre, only if "
            "the attacker has more Favor with it than the defender has."
        )


def _kicks(variant: Variant, has: Features) -> Iterator[str]:  # §11.6, §11.7
    if not has["favor"]:
        return
    yield (
        f"A nuclear power kicks you to lower Favor if your unit {'disables its unit, ' if has['disabling'] else ''}"
        "attacks its unit from its territory, or dislodges anyone on land in or next to its territory "
        "without permission. It gives permission when one of its units supports or convoys that move, so vote for "
        "that. A kick does not undo the attack."
    )
    yield (  # §11.5.3
        "You cannot raise your Favor with a power in Winter if it kicked you or destroyed your unit that year, or if "
        "you then have a unit in its territory."
    )
    for power in variant.nuclear:
        if power.permits_for:
            yield f"{power.id} can give permission for {some(power.permits_for)}."
        if power.also_angers:
            yield f"A kick by {power.id} brings one by {some(power.also_angers)}."


def _retreats() -> Iterator[str]:  # §2.1.4
    yield (
        "Only dislodged units act now. Each takes one order: UNIT R PLACE retreats it, and UNIT D disbands it. UNIT "
        "is its letter and province. It is lost if it has no legal order, or if another retreats to the same province."
    )


def _adjustments(variant: Variant, has: Features) -> Iterator[str]:  # §4
    yield (
        "The orders are Build UNIT, Disband UNIT, or Waive to pass up a build. UNIT is a letter and a "
        "province. A centre takes one build. If you disband too few, the units farthest from home go."
    )
    if needed := variant.rules.wing_vp:
        yield f"With {needed} {'VP' if has['vp'] else 'centres'} you may build a wing, if you have none."


def _embassies(has: Features) -> Iterator[str]:  # §11.1, §11.5, §11.7.3
    if not has["favor"]:
        return
    rows = "; ".join(f"{favor}: {' '.join(letters)}" for favor, letters in ROWS.items())
    yield (
        "You have one embassy (E) in each nuclear power's slice of a second board. A space is named by its slice's "
        f"letter, the Favor that it gives, and its own letter. The rows are {rows}. A space touches those beside it, "
        "and the nth of a row touches the nth and the next of the row below. Each holds one embassy, but 0z holds any "
        "number, and touches all of row 1."
    )
    yield (
        "Embassies fight as units do: E SPACE H; E SPACE - SPACE; E SPACE S SPACE; E SPACE S SPACE - SPACE (hold, "
        "move, support a hold, support a move). One with no order holds. It moves one step within its slice. It "
        "supports into any space that it touches, even in the next slice, but not from or into 0z. An attack on it "
        "cuts its support, unless it comes from the space supported into. To support a move out of 0z, say whose: "
        "E SPACE S POWER SPACE - SPACE. A dislodged embassy goes to a free space of the same or lower Favor."
    )
