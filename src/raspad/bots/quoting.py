"""Quotes users' text for a model to read."""

import json
import re

# JSON leaves these as they are, but they could end a line, reorder one, or begin a token such as <|im_end|>.
_UNSAFE = re.compile("[<\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def quoted(text: str, longest: int | None = None) -> str:
    """Write a text as a JSON string on one line, which it cannot break out of. Past `longest` characters it is cut."""
    if longest is not None and len(text) > longest:
        text = f"{text[:longest]}..."
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))
