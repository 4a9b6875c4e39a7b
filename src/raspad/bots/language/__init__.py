"""A bot that is played by a language model. docs/language-models.md describes it."""

from raspad.bots.language.bot import LanguageModel
from raspad.bots.language.prompts import Prompts

__all__ = ["LanguageModel", "Prompts"]
