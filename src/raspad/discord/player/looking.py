"""The commands that anyone may use: the maps, a place's facts, the guide and the standings."""

from collections.abc import Iterator

from discord import app_commands

from raspad.advice.facts import FactCard, facts_about
from raspad.discord.games import which_game
from raspad.discord.player.common import as_anyone, matching, variant_of
from raspad.discord.replies import completion, reply
from raspad.discord.text import code_block, escape
from raspad.discord.work import Interaction, png_file
from raspad.guide import topic_named, topics_for
from raspad.guide.plain import Block, blocks_of
from raspad.hosting import Visit, clock_in_words, seats_in_words
from raspad.model.variant import Variant
from raspad.notation.names import NameReader
from raspad.report.layout import Section, lines_of
from raspad.report.sections import standings_section
from raspad.report.standings import standings as standing_rows

Name = app_commands.Range[str, 1, 100]


# The maps


@completion
async def _judged_phases(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    phases = await as_anyone(interaction, await which_game(interaction), Visit.judged_phases)
    return [
        app_commands.Choice(name=each.title, value=each.phase)
        for each in reversed(phases)
        if matching(typed, [each.title, each.phase])
    ]


@app_commands.command(name="map", description="Show the board or the Favor Map.")
@app_commands.describe(favor="Show the Favor Map", phase="A judged phase, with its orders. Left out, the present")
@app_commands.autocomplete(phase=_judged_phases)
async def map_(interaction: Interaction, favor: bool = False, phase: Name | None = None) -> None:
    svg = await as_anyone(interaction, await which_game(interaction), lambda visit: visit.map_svg(phase, favor=favor))
    await reply(interaction, files=[await png_file(svg, "favor.png" if favor else "board.png")])


# A place's facts


def _spaces(variant: Variant) -> list[str]:
    return list(variant.favor_map.spaces) if variant.favor_map else []


@completion
async def _places(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    variant = await variant_of(interaction)
    by_label = {f"{variant.board.name(at)} ({at})": at for at in sorted(variant.board.provinces)}
    by_label |= {space: space for space in _spaces(variant)}
    return [app_commands.Choice(name=label, value=by_label[label]) for label in matching(typed, by_label)]


@app_commands.command(description="Show the facts about a province, or a space on the Favor Map.")
@app_commands.describe(name="Its name or abbreviation")
@app_commands.autocomplete(name=_places)
async def place(interaction: Interaction, name: Name) -> None:
    def describe(visit: Visit) -> str:
        variant = visit.variant
        spaces = {space.casefold(): space for space in _spaces(variant)}
        at = spaces.get(name.strip().casefold()) or NameReader(variant, name).province()
        cards = facts_about(visit.situation, at, visit.visitor.name or None)
        return "\n".join(line for card in cards for line in _card_lines(card))

    await reply(interaction, await as_anyone(interaction, await which_game(interaction), describe))


def _card_lines(card: FactCard) -> Iterator[str]:
    yield f"### {escape(card.title)}"
    for fact in card.facts:
        words = [fact.words, ", ".join(fact.places), f"({fact.rule})" if fact.rule else ""]
        yield f"**{escape(fact.label)}:** {escape(' '.join(filter(None, words)))}"


# The guide


@completion
async def _topics(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=topic.title, value=topic.id)
        for topic in topics_for(await variant_of(interaction))
        if matching(typed, [topic.title, *topic.terms, *topic.also, *topic.sections])
    ]


@app_commands.command(description="Explain a rule of this game.")
@app_commands.describe(topic="A page of the guide, a term, or a section of the rulebook")
@app_commands.autocomplete(topic=_topics)
async def rule(interaction: Interaction, topic: Name = "overview") -> None:
    def explain(visit: Visit) -> str:
        page = topic_named(topic, visit.variant)
        return "\n\n".join([f"## {escape(page.title)}", *map(_as_markdown, blocks_of(page, visit.variant))])

    await reply(interaction, await as_anyone(interaction, await which_game(interaction), explain))


def _as_markdown(block: Block) -> str:
    if block.kind == "table":
        return code_block(block.text)
    return f"**{escape(block.text)}**" if block.kind == "heading" else escape(block.text)


# The standings


@app_commands.command(description="Show the standings, the deadline, and who is absent.")
async def standings(interaction: Interaction) -> None:
    await reply(interaction, await as_anyone(interaction, await which_game(interaction), _standings))


def _standings(visit: Visit) -> str:
    state, variant = visit.state(), visit.variant
    heading = f"## {escape(state.name)}: {escape(state.title)}\n{escape(clock_in_words(state))}"
    if state.deadline and not state.paused:
        heading += f" (<t:{int(state.deadline)}:R>)"
    sections = [standings_section(variant, standing_rows(visit.situation))]
    if not state.lobby:
        sections.append(Section("Players", list(seats_in_words(variant, state))))
    tables = (f"**{escape(each.title)}**\n" + code_block("\n".join(lines_of(each))) for each in sections)
    return "\n".join([heading, *tables])
