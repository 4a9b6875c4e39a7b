"""One sentence for each result and event."""

from raspad.model.board import Board
from raspad.model.events import Destroyed, Kick, Result
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Hold, Support
from raspad.model.variant import Variant

# Each cause's words, and the rule to cite where it is not obvious.
CAUSES = {
    "unordered": ("No order was given", ""),
    "moved": ("Moved", ""),
    "dislodged": ("Dislodged {by} {odds}", ""),
    "disabled": ("Won {odds}, which disables {by} but does not dislodge it", "§3.9"),
    "sortie": ("A sortie: a stationary unit never moves", "§3.7"),
    "own unit": ("Bounced: a power cannot beat its own {by}", "Rule 12"),
    "held": ("Bounced {odds} against {by}", ""),
    "standoff": ("Bounced {odds} in a standoff with {by}", ""),
    "criss-cross": ("Criss-cross with {by}: bounced {odds}", "§3.11.1"),
    "szykman": ("No convoy: it would cause a paradox, so the army stays", "Szykman rule"),
    "not convoyed": ("No convoy: {link} ordered to carry it", ""),
    "convoy broken": ("No convoy: {by} was beaten", ""),
    "unmatched": ("Void: {by} was not ordered {so}", ""),
    "army stopped": ("Void: {by} was stopped by a convoy paradox", "Szykman rule"),
    "cut": ("Cut by {by}", ""),
    "against own unit": ("Given, but it does not count against its own {by}", "Rule 12"),
    "unused": ("Void: {by} did not come this way", ""),
    "path broken": ("Void: the convoy of {by} failed elsewhere", ""),
    "no retreat ordered": ("Disbanded: no retreat was ordered", ""),
    "no retreat open": ("Disbanded: it had nowhere to retreat", ""),
    "retreats collided": ("Bounced and disbanded: another unit retreated there too", ""),
    "repeated": ("Void: an earlier line already covers this province", ""),
    "too many builds": ("Void: earlier lines used every build", ""),
    "too many disbands": ("Void: earlier lines made every disband", ""),
    "second wing": ("Void: a power may have only one wing", "§4.4"),
    "disband chosen": ("No disband was ordered, so the unit farthest from home goes", ""),
    "none allowed": ("Disbanded: the power is allowed no units", ""),
    "too many moves": ("Void: past the limit on embassy moves", "§11.5.4"),
}
DESTRUCTIONS = {
    "stationary": "dislodged, and a stationary unit cannot retreat",
    "no retreat": "dislodged, with nowhere to retreat",
    "disorder": "dislodged while in civil disorder",
    "retaliation": "retaliation by {host}, with which it has no Favor (§11.4.2)",
    "none allowed": "its power is allowed no units",
    "eliminated": "its power is eliminated",
}


def rule_of(result: Result) -> str:
    return result.fault.rule if result.fault else CAUSES.get(result.cause, ("", ""))[1]


def fault_words(board: Board, fault: Fault) -> str:
    """The fault, and how to mend it if the reconstructed board may be to blame."""
    if fault.border is None or board.judged.isdisjoint(fault.border):
        return str(fault)
    a, b = fault.border
    both = " both" * (b in board.neighbours[a])
    return (
        f"{fault}. Borders here were judged in reconstructing the board; "
        f"if the author's map has this one, the GM can run: raspad edit GAME add border {a} {b}{both}"
    )


def why(board: Board, result: Result) -> str:
    order, by = result.order, result.by.label if result.by else ""
    if result.fault:
        words = f"Illegal: {fault_words(board, result.fault)}"
    elif result.cause in CAUSES:
        template, rule = CAUSES[result.cause]
        moving = type(order) is Convoy or (type(order) is Support and order.to)
        words = template.format(
            by=by,
            odds=f"{result.strength}v{result.against}",
            so="to make that move" if moving else "to stay",
            link=f"{by} was not" if by else "no chain of units was",
        )
        if result.cause == "moved" and result.against:
            words += f", winning {result.strength}v{result.against}"
        words += f" ({rule})" if rule else ""
    else:
        words = result.result.capitalize() if result.cause == "beaten" else ""
    if blow := result.blow:
        fate = f"{'Dislodged' if blow.dislodged else 'Disabled'} by {blow.by.label} {blow.strength}v{blow.against}"
        fate += "" if blow.dislodged else " (§3.9)"
        return f"{words}. {fate}" if words else fate
    return words or {Hold: "Held", Support: "Given", Convoy: "Carried"}.get(type(order), "Done")


def why_kicked(variant: Variant, kick: Kick) -> str:
    type_, attacker, victim, wronged = kick.violation
    who, host, name = variant.powers[kick.power].name, variant.powers[wronged].called, variant.board.name
    if type_ == 1:
        words = f"{who} disabled {host}'s {victim.label} (§11.6.1)"
    elif type_ == 2:
        words = f"{who} attacked {host}'s {victim.label} from {host}'s territory, {name(attacker.province)} (§11.6.2)"
    else:
        where = "in" if victim.province in variant.powers[wronged].territory else "beside"
        words = f"{who} dislodged {name(victim.province)} {where} {host} territory without permission (§11.6.3)"
    angered = variant.by_slice[kick.origin[0]]
    if angered.id != wronged:
        words += f", which also angers {angered.called} (§11.6.4)"
    return f"{words}: {kick.origin} to {kick.to}" if kick.origin != kick.to else f"{words}: it stays on {kick.to}"


def why_destroyed(variant: Variant, event: Destroyed) -> str:
    host = variant.territory.get(event.unit.province)
    return DESTRUCTIONS[event.cause].format(host=host.name if host else "")
