"""Puts one question to a model, and asks again until the answer is sound or the tries are used up."""

import re
from asyncio import sleep
from collections.abc import Mapping, Sequence
from string import Template
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from raspad.bots.description import LIMIT
from raspad.bots.journal import Call, Prompt
from raspad.bots.language.answers import (
    LONGEST_NOTES,
    Field,
    Schema,
    Unreadable,
    final_object,
    format_section,
    record,
    with_private_fields,
)
from raspad.bots.language.endpoint import Completion, Endpoint, Failure
from raspad.bots.language.prompts import Prompts
from raspad.bots.language.talk_text import talk_section
from raspad.bots.protocol import View
from raspad.bots.quoting import quoted
from raspad.model.errors import RaspadError
from raspad.textfile import storable

MOST_HALVINGS = 3  # of a prompt that overflows
MOST_PROBLEMS = 20  # that a model is told of
LONGEST_ECHO = 6_000  # characters of its own answer that a model is shown again

Item = TypeVar("Item")


class ModelError(RaspadError):
    """A model gave no answer that could be used."""


class Reading(NamedTuple, Generic[Item]):
    """What an answer came to."""

    standing: list[Item]  # its sound parts
    problems: Sequence[str] = ()
    orders: int = 0
    invalid: int = 0
    trial: Sequence[str] = ()  # if the answer only tried orders out, the results


class Question(Protocol[Item]):
    purpose: str  # also the name of its prompt
    orders_due: int
    sections: Mapping[str, str]  # its own parts of the prompt

    def fields(self) -> dict[str, Field]: ...

    def read(self, answer: Mapping[str, Any]) -> Reading[Item]: ...


class Conversation(Generic[Item]):
    """The calls that one seat makes for one question."""

    def __init__(self, endpoint: Endpoint, prompts: Prompts, view: View, question: Question[Item], talk_size: int):
        self._endpoint = endpoint
        self._prompts = prompts
        self._view = view
        self._question = question
        self._talk_size = talk_size
        self._notes = view.journal.notes
        self._format = format_section(with_private_fields(question.fields()))
        self._halvings = 0
        self._has_schema = endpoint.sends_schema
        self._follow_ups: list[dict[str, str]] = []
        self._standing: list[Item] | None = None

    async def run(self, tries: int) -> list[Item]:
        """Return the sound parts of the last answer that could be read. With none, raise `ModelError`."""
        reason = ""
        while tries:
            prompt = self._prompt()
            completion = await self._complete(prompt)
            if not completion.is_from_model:
                self._record(prompt, completion, Reading([]))
                reason = completion.failure
                if completion.kind in (Failure.OVERFLOW, Failure.BAD_REQUEST):
                    tries = tries if self._ask_for_less(completion.kind) else 0
                elif tries := tries - 1:
                    await sleep(completion.wait)
                continue
            reading = self._read(completion)
            self._record(prompt, completion, reading)
            if reading.trial:
                self._follow_up(completion, self._prompts.sandbox, results="\n".join(reading.trial))
            elif reading.problems:
                tries, reason = tries - 1, reading.problems[0]
                problems = "\n".join(f"- {problem}" for problem in reading.problems[:MOST_PROBLEMS])
                self._follow_up(completion, self._prompts.retry, problems=problems)
            else:
                break
        if self._standing is None:
            raise ModelError(reason)
        return self._standing

    async def _complete(self, prompt: Prompt) -> Completion:
        journal = self._view.journal
        paid = journal.recall(prompt)
        if paid and paid.answer_tokens:
            return Completion(paid.answer, paid.prompt_tokens, paid.answer_tokens, paid.failure)
        journal.admit(prompt)
        return await self._endpoint.complete(prompt, self._schema(), is_brief=self._halvings > 1)

    def _schema(self) -> Schema | None:
        fields = with_private_fields(self._question.fields())
        return record({name: field.schema for name, field in fields.items()}) if self._has_schema else None

    def _ask_for_less(self, kind: Failure) -> bool:
        """Shorten the prompt or drop the schema, after the endpoint refused the request. Returns whether it could."""
        if kind == Failure.OVERFLOW and self._halvings < MOST_HALVINGS:
            self._halvings += 1
            del self._follow_ups[:-2]
            return True
        had_schema, self._has_schema = self._has_schema, False
        return had_schema

    def _read(self, completion: Completion) -> Reading[Item]:
        try:
            if completion.failure:
                raise Unreadable(completion.failure)
            answer = final_object(completion.text)
            reading = self._question.read(answer)
        except Unreadable as error:
            # If an earlier answer still stands, its counts are the final ones.
            lost = self._question.orders_due if self._standing is None else 0
            return Reading([], [f"the answer could not be read: {error}"], lost, lost)
        if isinstance(notes := answer.get("notes"), str) and notes.strip():
            self._view.journal.notes = storable(notes.strip()[:LONGEST_NOTES])
        if not reading.trial:
            self._standing = reading.standing
        return reading

    def _record(self, prompt: Prompt, completion: Completion, reading: Reading[Item]) -> None:
        call = Call(
            phase=self._view.position.phase,
            purpose="sandbox" if reading.trial else self._question.purpose,
            prompt=prompt,
            answer=completion.text,
            prompt_tokens=completion.prompt_tokens,
            answer_tokens=completion.answer_tokens,
            failure=completion.failure,
            orders=reading.orders,
            invalid=reading.invalid,
        )
        self._view.journal.record(call)

    def _prompt(self) -> list[dict[str, str]]:
        values = self._values()
        system = _filled(self._prompts.system, values)
        opening = [{"role": "system", "content": system}] if system else []
        question = _filled(getattr(self._prompts, self._question.purpose), values)
        return [*opening, {"role": "user", "content": question}, *self._follow_ups]

    def _follow_up(self, completion: Completion, template: str, **more: str) -> None:
        echo = completion.text.strip()[-LONGEST_ECHO:] or "(nothing)"
        self._follow_ups.append({"role": "assistant", "content": echo})
        self._follow_ups.append({"role": "user", "content": _filled(template, self._values() | more)})

    def _values(self) -> dict[str, str]:
        view, limit = self._view, LIMIT >> self._halvings
        return {
            "power": view.power,
            "rules": view.describe(parts=["rules"], limit=limit),
            "situation": view.describe(parts=["situation"], limit=limit),
            "notes": f"## Your private notes\n{quoted(self._notes)}" if self._notes else "",
            "talk": talk_section(view, self._talk_size >> self._halvings),
            "advice": "",
            "choices": "",
            "format": self._format,
            "round": str(view.round or 1),
            "rounds": str(view.rounds or 1),
            **self._question.sections,
        }


def _filled(template: str, values: Mapping[str, str]) -> str:
    """Fill in a template. What is filled in is not searched for names, so a `$` in a message stays as it is."""
    return storable(re.sub(r"\n{3,}", "\n\n", Template(template).safe_substitute(values)).strip())
