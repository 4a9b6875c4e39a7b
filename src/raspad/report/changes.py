"""Says how a report differs from the one that it replaces. Both are public, so the difference is too."""

from collections.abc import Mapping

from raspad.model.variant import Variant
from raspad.report.schema import ReportData
from raspad.report.sections import name, outcome_words, retreat_options

Results = Mapping[str, str]  # what a report says, by subject: {"Poland, A War": "A War - Pra (Moves)"}


def results_of(variant: Variant, report: ReportData) -> dict[str, str]:
    """List what a report says of each unit and centre, and of the game's end."""
    facts = []
    for row in report["orders"]:
        facts.append((f"{name(variant, row['power'])}, {row['unit'] or 'builds'}", f"{row['order']} ({row['why']})"))
    for retreat in report["retreats"]:
        facts.append((f"{name(variant, retreat['power'])}, {retreat['unit']}", retreat_options(retreat["options"])))
    for unit in report["destroyed"]:
        facts.append((f"{name(variant, unit['power'])}, {unit['unit']}", "destroyed"))
    for unit in report["rebuilt"]:
        facts.append((f"{name(variant, unit['power'])}, {unit['unit']}", "rebuilt"))
    for kick in (*report["kicks"], *report["embassy_retreats"]):
        facts.append((f"{name(variant, kick['power'])}, E {kick['from']}", f"sent to {kick['to']}"))
    for capture in report["captures"]:
        facts.append((variant.board.name(capture["center"]), f"taken by {name(variant, capture['power'])}"))
    facts += [(name(variant, power), "eliminated") for power in report["eliminated"]]
    if outcome := report["outcome"]:
        facts.append(("The game", outcome_words(variant, outcome).removesuffix(".")))
    results: dict[str, str] = {}
    for subject, words in facts:
        results[subject] = f"{results[subject]}, {words}" if subject in results else words
    return results


def changes(earlier: Results, now: Results) -> list[str]:
    """Write a sentence for each subject on which two reports differ."""
    sentences = []
    for subject in {**now, **earlier}:
        if subject not in earlier:
            sentences.append(f"{subject}: now {now[subject]}.")
        elif subject not in now:
            sentences.append(f"{subject}: no longer {earlier[subject]}.")
        elif earlier[subject] != now[subject]:
            sentences.append(f"{subject}: now {now[subject]}; was {earlier[subject]}.")
    return sentences
