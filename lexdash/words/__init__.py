"""Text to the words that LexDash counts."""

from lexdash.words.counting import Mark, WordCounter, tokenize
from lexdash.words.rules import FILLERS, Aside, Rules
from lexdash.words.tokens import split_words

__all__ = ["FILLERS", "Aside", "Mark", "Rules", "WordCounter", "split_words", "tokenize"]
