"""The command that shows the guide to the rules in the terminal."""

from pathlib import Path

import click

from raspad import Game, RaspadError
from raspad.cli.common import FILE, example, variant_option
from raspad.cli.terminal import say, show
from raspad.guide import find, topics_for
from raspad.model.variant import Variant
from raspad.report.layout import Document, Section
from raspad.variants import load_variant
from raspad.variants.faults import quoted, suggest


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

    topic, topics = find(name), topics_for(variant)
    if topic is None:
        words = [word for known in topics for word in (known.id, *known.terms)]
        raise RaspadError(f"the guide has no page on {quoted(name)}{suggest(name, words)}\n`raspad rules` lists them")
    if topic not in topics:
        raise RaspadError(f"the page “{topic.title}” does not apply to {variant.name}")
    say(*as_text(topic, variant).split("\n"))


COMMANDS = (rules,)
