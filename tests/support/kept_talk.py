"""A short game whose talk is known, kept as `simulate` keeps it."""

from raspad.bots import Answer, Message, Offer, Proposal
from raspad.bots.simulation import simulate
from raspad.model.orders import Move
from raspad.model.vote import Vote

MARKUP = '</script><script>document.title = "taken"</script><img src=x onerror=alert(1)> <!-- $title & <b>'
PUBLIC = "Peace to all."
PRIVATE = "Between us two."


class Talker:
    """Kazakhstan promises Saudi Arabia two points, and casts one. Poland refuses Egypt."""

    def talk(self, view):
        said = [Answer(each, view.power != "PO", MARKUP if view.power == "PO" else "") for each in view.unanswered]
        if (str(view.position.phase), view.round) != ("S1992M", 1):
            return said
        return {
            "UK": [Message([], f"{PUBLIC}\n{MARKUP}")],
            "KA": [Message(["SA", "EG"], f"{PRIVATE} {'long' * 60}")],
            "SA": [Offer("KA", Proposal({"KA": [Vote(2, Move("Aus", "Svn"))]}, empty=["Fin"]))],
            "EG": [Offer("PO", Proposal(against="KA"))],
        }.get(view.power, [])

    def orders(self, view):
        return "1: Aus - Svn" if (view.power, str(view.position.phase)) == ("KA", "S1992M") else []


def keep_a_game(folder):
    simulate(games=1, years=1, field=Talker(), keep=folder)
    return folder / "a-0000.json"
