import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from raspad import RaspadError
from raspad.discord.text import FENCE, code_block, escape, refusal, split

AWKWARD = st.text("ab \n`\\*-", max_size=150)


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("A War - Lvi -> Kiev #2", "A War - Lvi -> Kiev #2"),
        ("**a** _b_ ||c|| `d` ~~e~~ \\", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~ \\"),
        ("[a](http://x) [b](http://y)", r"\[a](http://x) \[b](http://y)"),
        ("# a\n > b\n-# c", "\\# a\n \\> b\n\\-# c"),
        ("<@1> <@&2> <t:0> @everyone @here", "\\<@1> \\<@&2> \\<t:0> @\u200beveryone @\u200bhere"),
    ],
)
def test_escaping(text, escaped):
    assert escape(text) == escaped


def test_a_code_block_cannot_be_closed_from_inside():
    assert code_block("a ```` b\n```").count(FENCE) == 2


def test_a_refusal_is_an_escaped_sentence():
    assert refusal(RaspadError("there is no *War*")) == r"There is no \*War\*."


def test_a_long_text_is_cut_between_lines():
    lines = [f"line {number} " + "x" * 60 for number in range(100)]
    parts = split("\n".join(lines))
    assert len(parts) == 4
    assert "\n".join(parts).split("\n") == lines


@settings(max_examples=60)
@given(AWKWARD, AWKWARD, AWKWARD)
def test_parts_fit_lose_nothing_and_close_their_blocks(before, inside, after):
    text = f"{escape(before)}\n{code_block(inside)}\n{escape(after)}"
    parts = split(text, 30)
    assert all(len(part) <= 30 and part.count(FENCE) % 2 == 0 for part in parts)
    assert re.sub(rf"{FENCE}|\s", "", "\n".join(parts)) == re.sub(rf"{FENCE}|\s", "", text)


def test_an_escape_is_not_cut_from_its_character():
    assert all(part.startswith("\\*") for part in split("a" + escape("*" * 50), 31)[1:])
