"""Ten people play a year on Discord, each in their own way, and the GM does nothing but make the game."""

import re
from dataclasses import replace

import pytest

from raspad import Game
from raspad.bots import Strategist, order_for
from raspad.hosting import TABLE_KEY, Venues
from tests.support.discord.table import POWERS, answers, controls_of, labels, said, shown, text_of

ON_THE_WEB = "YU"
# These bring about a retreat. All other orders, with their votes, builds and embassies, are a seeded bot's.
SCRIPT = {
    "S1992M": {"PO": ["A War - Lvi", "A Gda H"], "RO": ["A Clu H"], "UK": ["A Kyv H"]},
    "F1992M": {"PO": ["A Lvi H"], "RO": ["A Clu S A Kyv - Lvi"], "UK": ["A Kyv - Lvi"]},
    "F1992R": {"PO": ["A Lvi R War"]},
}


def with_button(messages, label):
    return next(message for message in reversed(messages) if label in labels(message))


async def choose(member, message, is_wanted):
    """Picks an option from a message's menus, turning its pages if need be. Returns what is shown next."""
    for _ in range(10):
        for menu in controls_of(message):
            for option in filter(lambda option: is_wanted(option["label"]), menu.get("options", ())):
                return shown(await member.select(message, [option["value"]], custom_id=menu["custom_id"]))
        message = shown(await member.click(message, label="More"))
    raise AssertionError("no menu has that option")


class Year:
    """The game on Discord, and a copy that is given the same orders directly."""

    def __init__(self, server):
        self.server, self.copy = server, Game.new()
        self.players = {power: server.member(power.lower()) for power in POWERS}
        self.gm_commands = {}
        self._counted = 0

    async def start(self):
        server = self.server
        await server.gm.slash(server.general, "new")
        for power, member in self.players.items():
            picker = shown(await member.click(with_button(server.general.history(), "Join"), label="Join"))
            picker = await choose(member, picker, self.copy.variant.powers[power].name.__eq__)
            await member.click(picker, label="Join with these wishes")
        await server.run_jobs()
        self.venue = Venues(server.host).in_channel(server.general.id)
        self.url = f"/api/games/{self.venue.game}"
        link = said(await self.players[ON_THE_WEB].slash(self.place(ON_THE_WEB), "link"))
        self.web_secret = re.search(r"#([\w-]+)", link)[1]
        self.count_gm_commands("set-up")

    def place(self, key):
        server = self.server
        return type(server.general)(
            server.env, server.guild, server.env.backend.channels[self.venue.ids_of(key).channel]
        )

    def posts(self, key):
        history = self.place(key).history()
        return [message for message in history if message.author.bot and not message.flags.ephemeral]

    @property
    def phase(self):
        return self.server.site.call(None, "GET", self.url)["phase"]

    def count_gm_commands(self, turn):
        interactions = self.server.env.backend.interactions.values()
        total = sum(interaction.user_id == self.server.gm.id for interaction in interactions)
        self.gm_commands[turn], self._counted = total - self._counted, total

    def plan(self):
        """Gives the copy the orders of each power that it awaits, and returns them."""
        plans, script = {}, SCRIPT.get(str(self.copy.position.phase), {})
        for power in self.copy.awaited:
            plans[power] = script.get(power) or order_for(self.copy.copy(), power, Strategist(), seed=1).orders
        for power, lines in plans.items():
            self.copy.submit("\n".join(lines), power)
        return plans

    async def play(self, power, lines, *, ready=True):
        if power == ON_THE_WEB:
            body = {"phase": self.phase, "text": "\n".join(lines), "ready": ready}
            self.server.site.call(self.web_secret, "PUT", f"{self.url}/orders/{power}", body)
            return
        member, place = self.players[power], self.place(power)
        await WAYS[power](member, place, lines)
        if ready:
            asked = answers(await member.slash(place, "ready"))
            if any("Ready anyway" in labels(message) for message in asked):
                await member.click(with_button(asked, "Ready anyway"), label="Ready anyway")

    async def play_until(self, phase):
        """Plays turns that are each judged as soon as everyone is ready."""
        while (playing := self.phase) != phase:
            for power, lines in self.plan().items():
                assert self.phase == playing
                await self.play(power, lines)
            await self.end_turn()

    async def end_turn(self):
        """Checks that the turn was judged as the copy is, and that everyone has been told."""
        judged, before = self.copy.position.phase, {key: len(self.posts(key)) for key in (TABLE_KEY, *POWERS)}
        self.copy.judge()
        await self.server.run_jobs()
        with self.server.host.reading(self.venue.game) as hosted:
            assert hosted.situation.position == self.copy.position
        new = {key: self.posts(key)[count:] for key, count in before.items()}
        assert [key for key, posts in new.items() if not posts] == []
        public = "\n".join(map(text_of, new[TABLE_KEY]))
        assert self.copy.variant.title(judged) in public and any(post.attachments for post in new[TABLE_KEY])
        assert "No orders came" not in public
        self.count_gm_commands(str(judged))


# The ways of giving orders


async def types_them(member, place, lines):
    await member.send(place, "\n".join(lines))


async def types_one_at_a_time(member, place, lines):
    for line in lines:
        await member.send(place, line)


async def sends_a_direct_message(member, place, lines):
    await member.user.send_dm("\n".join(lines))


async def uses_the_command(member, place, lines):
    await member.slash(place, "orders", text="; ".join(lines))


async def fills_in_the_form(member, place, lines):
    form = await member.click(with_button(answers(await member.slash(place, "orders")), "Edit"), label="Edit")
    await member.submit_modal(form, {"text": "\n".join(lines)})


async def uses_completion(member, place, lines):
    for line in lines:
        assert line in [choice["value"] for choice in await member.autocomplete(place, "order", "order", line)]
        await member.slash(place, "order", order=line)


async def picks_from_menus(member, place, lines):
    units = {"A War": "Army in Warsaw", "A Gda": "Army in Gdansk", "A Lvi": "Army in Lviv"}
    for line in lines:
        if unit := units.get(line[:5]):
            menu = await choose(member, shown(await member.slash(place, "pick")), unit.__eq__)
            await choose(member, menu, line.__eq__)
        else:
            await member.send(place, line)


async def is_asked_what_was_meant(member, place, lines):
    first, *others = lines
    await member.send(place, "\n".join([f"{first} if so", *others]))
    await member.click(with_button(place.history(), first), label=first)


WAYS = {
    "EG": types_them,
    "ET": types_one_at_a_time,
    "IR": sends_a_direct_message,
    "KA": uses_the_command,
    "PA": fills_in_the_form,
    "PO": picks_from_menus,
    "RO": uses_completion,
    "SA": types_them,
    "UK": is_asked_what_was_meant,
}


@pytest.mark.slow
async def test_a_year_needs_no_command_from_the_gm(server):
    server.host.notice_config = replace(server.host.notice_config, public_url="https://raspad.example.org")
    year = Year(server)
    await year.start()
    assert year.venue.players == {power: str(member.id) for power, member in year.players.items()}

    await year.play_until("F1992M")

    # In Autumn the bot is away over the deadline. Egypt orders meanwhile, and never says that it is ready.
    plans = year.plan()
    for power in sorted(plans.keys() - {"EG"}):
        await year.play(power, plans[power])
    with server.offline():
        await year.play("EG", plans["EG"], ready=False)
        await server.wait(100)
    await server.restart()
    assert year.phase == "F1992M"
    await server.wait((server.site.call(None, "GET", year.url)["deadline"] - server.site.now) / 3600)
    await year.end_turn()

    await year.play_until("S1993M")
    assert {"S1992M", "F1992M", "F1992R", "W1992A"} <= year.gm_commands.keys()
    assert {turn: count for turn, count in year.gm_commands.items() if count} == {"set-up": 1}

    # Nothing is posted twice after another restart, and no vote was ever public.
    everything = {
        key: len(year.posts(key))
        for key in year.venue.ids
        if year.venue.ids_of(key).channel in server.env.backend.messages
    }
    await server.restart()
    await server.run_jobs()
    assert {key: len(year.posts(key)) for key in everything} == everything
    public = "\n".join(map(text_of, [*year.posts(TABLE_KEY), *server.general.history()]))
    votes = [line for lines in plans.values() for line in lines if line[0].isdigit()]
    assert votes and not [vote for vote in votes if vote in public]
    assert server.pings() <= {member.id for member in year.players.values()}
