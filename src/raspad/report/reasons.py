"""Writes one sentence for each result and event."""

from typing import assert_never

from raspad.model.events import Blow, Cause, Destroyed, Destruction, Kick, Offence, Result
from raspad.model.orders import Convoy, Hold, Support
from raspad.model.variant import Variant

# The rule to cite, where it is not obvious.
RULES = {
    Cause.DISABLED: "§3.9",
    Cause.SORTIE: "§3.7",
    Cause.OWN_UNIT: "Rule 12",
    Cause.CRISS_CROSS: "§3.11.1",
    Cause.SZYKMAN: "Szykman rule",
    Cause.ARMY_STOPPED: "Szykman rule",
    Cause.AGAINST_OWN_UNIT: "Rule 12",
    Cause.SECOND_WING: "§4.4",
    Cause.TOO_MANY_MOVES: "§11.5.4",
}


def rule_of(result: Result) -> str:
    return result.fault.rule if result.fault else RULES.get(result.cause, "")


def why(result: Result) -> str:
    words = _cause_words(result)
    if result.cause in RULES:
        words += f" ({RULES[result.cause]})"
    if result.blow:
        return f"{words}. {_blow_words(result.blow)}" if words else _blow_words(result.blow)
    return words or {Hold: "Held", Support: "Given", Convoy: "Carried"}.get(type(result.order), "Done")


def _blow_words(blow: Blow) -> str:
    odds = f"{blow.strength}v{blow.against}"
    return f"Dislodged by {blow.by.label} {odds}" if blow.dislodged else f"Disabled by {blow.by.label} {odds} (§3.9)"


def _cause_words(result: Result) -> str:
    by = result.by.label if result.by else ""
    odds = f"{result.strength}v{result.against}"
    match result.cause:
        case Cause.NONE:
            return ""
        case Cause.ILLEGAL:
            return f"Illegal: {result.fault}"
        case Cause.UNORDERED:
            return "No order was given"
        case Cause.BEATEN:
            return result.result.capitalize()
        case Cause.MOVED:
            return f"Moved, winning {odds}" if result.against else "Moved"
        case Cause.DISLODGED:
            return f"Dislodged {by} {odds}"
        case Cause.DISABLED:
            return f"Won {odds}, which disables {by} but does not dislodge it"
        case Cause.SORTIE:
            return "A sortie: a stationary unit never moves"
        case Cause.OWN_UNIT:
            return f"Bounced: a power cannot beat its own {by}"
        case Cause.HELD:
            return f"Bounced {odds} against {by}"
        case Cause.STANDOFF:
            return f"Bounced {odds} in a standoff with {by}"
        case Cause.OUTMATCHED:
            return f"Bounced: lost {odds} to {by}"
        case Cause.CRISS_CROSS:
            return f"Criss-cross with {by}: bounced {odds}"
        case Cause.SZYKMAN:
            return "No convoy: it would cause a paradox, so the army stays"
        case Cause.NOT_CONVOYED:
            missing = f"{by} was not" if by else "no chain of units was"
            return f"No convoy: {missing} ordered to carry it"
        case Cause.CONVOY_BROKEN:
            return f"No convoy: {by} was beaten"
        case Cause.UNMATCHED:
            was_for_a_hold = type(result.order) is Support and result.order.to is None
            return f"Void: {by} was not ordered {'to stay' if was_for_a_hold else 'to make that move'}"
        case Cause.ARMY_STOPPED:
            return f"Void: {by} was stopped by a convoy paradox"
        case Cause.CUT:
            return f"Cut by {by}"
        case Cause.AGAINST_OWN_UNIT:
            return f"Given, but it does not count against its own {by}"
        case Cause.UNUSED:
            return f"Void: {by} did not come this way"
        case Cause.PATH_BROKEN:
            return f"Void: the convoy of {by} failed elsewhere"
        case Cause.NO_RETREAT_ORDERED:
            return "Disbanded: no retreat was ordered"
        case Cause.NO_RETREAT_OPEN:
            return "Disbanded: it had nowhere to retreat"
        case Cause.RETREATS_COLLIDED:
            return "Bounced and disbanded: another unit retreated there too"
        case Cause.REPEATED:
            return "Void: an earlier line already covers this province"
        case Cause.TOO_MANY_BUILDS:
            return "Void: earlier lines used every build"
        case Cause.TOO_MANY_DISBANDS:
            return "Void: earlier lines made every disband"
        case Cause.SECOND_WING:
            return "Void: a power may have only one wing"
        case Cause.DISBAND_CHOSEN:
            return "No disband was ordered, so the unit farthest from home goes"
        case Cause.NONE_ALLOWED:
            return "Disbanded: the power is allowed no units"
        case Cause.TOO_MANY_MOVES:
            return "Void: past the limit on embassy moves"
    assert_never(result.cause)


def why_kicked(variant: Variant, kick: Kick) -> str:
    words = f"{variant.powers[kick.power].name} {_offence_words(variant, kick)}"
    angered = variant.by_slice[kick.origin.slice]
    if angered.id != kick.violation.wronged:
        words += f", which also angers {angered.called} (§11.6.4)"
    return f"{words}: it stays on {kick.to}" if kick.origin == kick.to else f"{words}: {kick.origin} to {kick.to}"


def _offence_words(variant: Variant, kick: Kick) -> str:
    offence, attacker, victim, wronged = kick.violation
    host, name = variant.powers[wronged].called, variant.board.name
    match offence:
        case Offence.DISABLING:
            return f"disabled {host}'s {victim.label} (§11.6.1)"
        case Offence.FROM_THEIR_SOIL:
            return f"attacked {host}'s {victim.label} from {host}'s territory, {name(attacker.province)} (§11.6.2)"
        case Offence.WITHOUT_PERMISSION:
            where = "in" if victim.province in variant.powers[wronged].territory else "beside"
            return f"dislodged {name(victim.province)} {where} {host}'s territory without permission (§11.6.3)"
    assert_never(offence)


def why_destroyed(variant: Variant, event: Destroyed) -> str:
    match event.cause:
        case Destruction.STATIONARY:
            return "dislodged, and a stationary unit cannot retreat"
        case Destruction.NO_RETREAT:
            return "dislodged, with nowhere to retreat"
        case Destruction.DISORDER:
            return "dislodged while in civil disorder"
        case Destruction.RETALIATION:
            host = variant.territory[event.unit.province]
            return f"retaliation by {host.name}, with which it has no Favor (§11.4.2)"
        case Destruction.ELIMINATED:
            return "its power is eliminated"
        case Destruction.NONE_ALLOWED:
            return "its power is allowed no units"
    assert_never(event.cause)
