"""Writes docs/glossary.md from the guide's list of topics: `python tools/glossary.py`."""

from pathlib import Path

from raspad.guide import all_topics

PAGE = Path(__file__).parents[1] / "docs" / "glossary.md"
HEAD = """# Glossary

Each word here is explained by a page of [the guide](learning.md): open `/learn/PAGE` on a server, or run
`raspad rules PAGE`. `tools/glossary.py` makes this table from the guide.

| Words | In short | Page |
|---|---|---|
"""


def glossary() -> str:
    rows = []
    for topic in all_topics():
        if topic.terms:
            words = [term for term in topic.terms if not _is_a_form_of_another(term, topic.terms)]
            rows.append(f"| {', '.join(words)} | {topic.summary} | `{topic.id}` |\n")
    return HEAD + "".join(rows)


def _is_a_form_of_another(term: str, terms: tuple[str, ...]) -> bool:
    return any(term in (f"{other}s", f"{other}d", f"{other}ed") for other in terms)


if __name__ == "__main__":
    PAGE.write_text(glossary(), encoding="utf-8")
