"""The tools that look at the game and try orders out. Each docstring is a tool's description, for the assistant."""

from collections import defaultdict

from raspad.advice.facts import facts_about
from raspad.bots.description import describe
from raspad.game import Game
from raspad.guide import topic_named, topics_for
from raspad.guide.plain import as_text
from raspad.model.errors import RaspadError
from raspad.notation.canonical.write import write
from raspad.notation.names import NameReader
from raspad.remote.assistant import results
from raspad.remote.client import SeatClient
from raspad.remote.shapes import State
from raspad.report import layout
from raspad.report.ballots import vote_section

MOST_SHOWN_ON_FILE = 1_500  # characters of orders
LONGEST_ORDERS = 20_000  # characters, as on the server


def own_power(state: State, game: Game, name: str) -> str:
    """Return the seat's power with this name. A seat with only one needs no name."""
    if not state.powers:
        raise RaspadError(results.status(state))
    if not name and len(state.powers) == 1:
        return next(iter(state.powers))
    if not name or (power := game.variant.player(name)) not in state.powers:
        raise RaspadError(f"`power` must be one that you play: {', '.join(state.powers)}")
    return power


class Looking:
    def __init__(self, client: SeatClient) -> None:
        self._client = client

    def now(self) -> tuple[State, Game]:
        """Return the state and the game, both of the same phase."""
        while True:
            state = self._client.state()
            game = self._client.game(state, picture=True)
            if game.phase == state.phase or self._client.state().turn == state.turn:
                return state, game

    def situation(self, power: str = "") -> str:
        """Start here. Gives the phase, the deadline, your orders on file, your units and what stands near them,
        the standings, and what happened last. If your seat plays several powers, `power` picks one."""
        state, game = self.now()
        head = results.status(state)
        if not state.powers:
            return head
        power = own_power(state, game, power or state.own_seat.powers[0])
        if state.powers[power].text:
            back = game.check(state.powers[power].text, power)
            head += f"\nOn file for {power}: {'; '.join(back.orders) or 'nothing that counts'}"[:MOST_SHOWN_ON_FILE]
        if bots := [seat.powers[0] for seat in state.table if seat.held_by == "bot"]:
            head += f"\nThe server's bots play {', '.join(bots)}. They understand proposals, and no words."
        if programs := [seat.powers[0] for seat in state.table if seat.by_program and seat != state.own_seat]:
            head += f"\nOther players' programs play {', '.join(programs)}."
        if not state.outcome:
            head = "\n".join([head, *results.endings(state, self._client.endings())])
        last, limit = self._client.last_turn(game, power), results.MOST_BYTES - results.size(head) - 10
        while True:  # the limit is in characters, and a variant's names may have several bytes to each
            text = f"{head}\n\n{describe(game.situation, power, last, parts=['situation'], limit=limit)}"
            if results.size(text) < results.MOST_BYTES:
                return text
            limit = limit * 9 // 10

    def map(self, favor: bool = False, phase: str = "", page: int = 1) -> tuple[str, bytes | None]:
        """Gives a picture of the board, and where every unit is in words. With `favor`, the Favor Map, if this game
        has one. With a past `phase`, such as S1901M, that phase's orders and their results."""
        _, game = self.now()
        if favor and game.variant.favor_map is None:
            raise RaspadError("this game has no Favor Map")
        is_past = bool(phase) and phase.upper() != game.phase
        words = results.page_of(str(game.report(phase)) if is_past else _pieces(game, favor=favor), page)
        return words, results.fitted_picture(game.png(phase if is_past else None, favor=favor)) if page == 1 else None

    def place(self, name: str) -> str:
        """Gives the facts about a province, or a space on the Favor Map: its neighbours, its worth, its owner, and
        what the piece there can do."""
        state, game = self.now()
        lines = []
        for card in facts_about(game.situation, _place(game, name), next(iter(state.powers), None)):
            lines.append(f"## {card.title}")
            for fact in card.facts:
                words = [fact.words, ", ".join(fact.places), f"({fact.rule})" if fact.rule else ""]
                lines.append(f"{fact.label}: {' '.join(filter(None, words))}")
        return "\n".join(lines)

    def choices(self, place: str = "", power: str = "", page: int = 1) -> str:
        """Lists legal orders, less far-fetched convoys. With no `place`, those of all your units, builds and
        embassies. With one, those of the piece there, whoever owns it; for a neutral unit, what you may vote for."""
        state, game = self.now()
        if not place:
            found = game.choices(own_power(state, game, power), relevant=True)
            orders = [write(order, game.position) for part in found.values() for order in part]
            return results.page_of("\n".join(orders) or "You have nothing to order in this phase.", page)
        at = _place(game, place)
        lists = {f"Orders for {each}:": game.choices(each, relevant=True) for each in game.variant.players}
        for own in [own_power(state, game, power)] if power else state.powers:
            lists[f"{own} may vote for these, with points in front, as in `1: ORDER`:"] = game.vote_choices(
                own, relevant=True
            )
        lines = []
        for heading, found in lists.items():
            parts = [part for part in found.values() if part and str(part[0].at).partition("/")[0] == at]
            lines += [heading] * bool(parts) + [write(order, game.position) for part in parts for order in part]
        return results.page_of("\n".join(lines) or f"Nothing at {at} can be ordered, or voted on by you, now.", page)

    def rules(self, topic: str = "", page: int = 1) -> str:
        """With no `topic`, gives the rules of this kind of phase in short, how orders are written, and the list
        of topics. With a topic, a term or a section number, explains that rule."""
        _, game = self.now()
        if topic:
            return results.page_of(as_text(topic_named(topic, game.variant), game.variant), page)
        short = describe(game.situation, game.situation.survivors()[0], parts=["rules"])
        topics = ", ".join(each.id for each in topics_for(game.variant))
        return results.page_of(f"{short}\n\nTopics: {topics}", page)

    def try_orders(self, orders: dict[str, str], page: int = 1) -> str:
        """Judges imagined orders in a sandbox, and gives the results. Nothing is sent, and nobody is told.
        `orders` has a text for each power that you want to imagine, yours or another's, with one order on each line.
        All other units hold."""
        _, game = self.now()
        if sum(map(len, orders.values())) > LONGEST_ORDERS:
            raise RaspadError(f"the orders may have {LONGEST_ORDERS:,} characters in all")
        trial = Game.trial(game.variant, game.position)
        read_backs = [str(trial.submit(text, power)) for power, text in orders.items()]
        report = trial.judge()
        votes = layout.lines_of(vote_section(trial.votes())) if trial.votes() else []
        parts = ["This is only a trial. Nothing was sent.", *read_backs, "\n".join(votes), str(report)]
        return results.page_of("\n\n".join(filter(None, parts)), page)


def _place(game: Game, name: str) -> str:
    favor_map = game.variant.favor_map
    spaces = {space.casefold(): space for space in favor_map.spaces} if favor_map else {}
    kind, _, rest = name.strip().partition(" ")
    bare = rest if rest and kind in ("A", "F", "W", "E") else name.strip()  # as a unit is written
    return spaces.get(bare.casefold()) or NameReader(game.variant, bare).province()


def _pieces(game: Game, *, favor: bool) -> str:
    """List what a map shows, by power."""
    position = game.position.to_dict()
    by_power = defaultdict(list)
    board = {"units": position["units"], "centres": position["centers"]}
    for kind, by_owner in ({"embassies": position["embassies"]} if favor else board).items():
        for power, places in by_owner.items():
            by_power[power].append(f"{kind} {', '.join(places)}")
    return "\n".join([game.variant.title(game.position.phase), *(f"{p}: {'; '.join(s)}" for p, s in by_power.items())])
