"""The command that shows the guide to the rules in the terminal."""

from pathlib import Path

import click

from raspad import Game, RaspadError
from raspad.cli.common import FILE, example, variant_option
from raspad.cli.terminal import say, show
from raspad.guide import topic_named, topics_for
from raspad.model.variant import Variant
from raspad.report.layout import Document, Section
from raspad.variants import load_variant


@click.command(epilog=example("rules", "rules sorties", "rules 11.6.3", "rules builds --game game.json"))
@click.argument("topic", nargs=-1)
@variant_option
@click.option("--game", type=FILE, help="This game's variant and house rules.")
def rules(topic: tuple[str, ...], variant: str, game: Path | None) -> None:
    """Explain a rule. TOPIC is a page of the guide, a term or a rulebook section; with none, list the pages."""
    chosen = Game.load(game).variant if game else load_variant(variant)
    if topic:
        _print_page(" ".join(topic), chosen)
    else:
        _print_contents(chosen)


def _print_contents(variant: Variant) -> None:
    rows = [(topic.id, topic.summary) for topic in topics_for(variant)]
    show(Document(f"The rules of {variant.name}", [Section("", rows)]))
    say("", "To read one: raspad rules overview")


def _print_page(name: str, variant: Variant) -> None:
    from raspad.guide.plain import as_text  # its libraries would slow every other command's start

    try:
        topic = topic_named(name, variant)
    except RaspadError as refusal:
        raise RaspadError(f"{refusal}\n`raspad rules` lists the pages") from None
    say(*as_text(topic, variant).split("\n"))


COMMANDS = (rules,)
