"""Turns to counted words, and to marks that show what became of each token."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from lexdash.errors import InputError
from lexdash.files import limits
from lexdash.files.documents import tidy
from lexdash.files.speech import Notation, Turn, read_transcript
from lexdash.words.chat import ChatSpeech
from lexdash.words.lemmas import LANGUAGES, Lemmatizer, english_function_words
from lexdash.words.mor import read_mor_item
from lexdash.words.plain import PlainSpeech
from lexdash.words.rules import Aside, Rules, Verdict
from lexdash.words.salt import SaltSpeech
from lexdash.words.speech import Speech
from lexdash.words.tokens import Lookup, fold


class Mark(NamedTuple):
    """`turn.text[start:end]` and what it counts as."""

    start: int
    end: int
    verdict: Verdict


def tokenize(text: str, rules: Rules | None = None, speaker: str | None = None) -> list[str]:
    """The words that LexDash counts in a transcript: the participant's, less what is set aside."""
    return WordCounter(rules or Rules()).words_of(text, [speaker] if speaker else [])


class WordCounter:
    """Counts by one set of rules, judging each distinct token once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._notations: dict[Notation, Speech] = {
            Notation.PLAIN: PlainSpeech(rules),
            Notation.CHAT: ChatSpeech(rules),
            Notation.SALT: SaltSpeech(rules),
        }
        self._spell = str if rules.as_clan else fold
        self._edits = {
            self._spell(word.strip()): tuple(map(self._spell, replacement.split()))
            for word, replacement in rules.edits
        }
        self._lemmas = Lookup(self._lemmatize)
        self._mor_lemmas = Lookup(self._read_mor)

    def words_of(self, text: str, speakers: Iterable[str] = ()) -> list[str]:
        limits.check_length("The text", text)
        transcript = read_transcript(tidy(text))
        counted = transcript.participants(tuple(speakers))
        turns = [turn for turn in transcript.turns if turn.speaker in counted]
        return self.count(turns, transcript.notation)[0]

    def count(self, turns: list[Turn], notation: Notation) -> tuple[list[str], Counter[Aside]]:
        """The words of these turns in order, and how many tokens were set aside for each reason."""
        speech = self._notations[notation]
        find_tokens, judge = speech.pattern.findall, speech.judge
        verdicts: list[Verdict] = []
        if self._rules.unit == "forms" or not any(turn.mor for turn in turns):
            for turn in turns:
                verdicts += judge(find_tokens(turn.text))
            verdicts = self._as_units(self._edited(verdicts))
        else:
            for turn in turns:
                verdicts += self._with_mor(turn, judge(find_tokens(turn.text)))
        asides = Counter([verdict for verdict in verdicts if type(verdict) is Aside])
        return list(chain.from_iterable(verdicts)), asides

    def mark(self, turn: Turn, notation: Notation) -> list[Mark]:
        """Each token's place and verdict. Lemmas from a %mor tier have no places, so show none."""
        speech = self._notations[notation]
        matches: list[Any] = list(speech.pattern.finditer(turn.text))
        verdicts = self._edited(speech.judge([match[0] for match in matches]))
        verdicts = verdicts if turn.mor else self._as_units(verdicts)
        return [Mark(m.start(), m.end(), v) for m, v in zip(matches, verdicts, strict=True)]

    def _edited(self, verdicts: list[Verdict]) -> list[Verdict]:
        if not self._edits:
            return verdicts
        return [
            tuple(new for word in verdict for new in self._edits.get(word, [word]))
            or Aside.EXCLUDED
            if any(word in self._edits for word in verdict)
            else verdict
            for verdict in verdicts
        ]

    def _as_units(self, verdicts: list[Verdict]) -> list[Verdict]:
        if self._rules.unit == "forms":
            return verdicts
        lemmas = self._lemmas.__getitem__
        return [
            tuple(chain.from_iterable(map(lemmas, verdict))) or Aside.FUNCTION_WORD
            if verdict and type(verdict) is tuple
            else verdict
            for verdict in verdicts
        ]

    def _with_mor(self, turn: Turn, verdicts: list[Verdict]) -> list[Verdict]:
        """A turn's lemmas from its %mor tier, unless the tier describes other words than count."""
        rules, edited = self._rules, self._edited(verdicts)
        is_altered = edited != verdicts or Aside.EXCLUDED in verdicts or Aside.NEOLOGISM in verdicts
        is_recounted = (rules.keep_repetitions or rules.spoken_forms) and "[" in turn.text
        if is_altered or is_recounted or not (turn.mor or rules.as_clan):
            return self._as_units(edited)
        asides = [verdict for verdict in verdicts if type(verdict) is Aside]
        return [*asides, *map(self._mor_lemmas.__getitem__, turn.mor.split())]

    @cached_property
    def _lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(self._rules.language)

    def _lemmatize(self, word: str) -> tuple[str, ...]:
        parts = self._lemmatizer.split(fold(word))
        if self._rules.unit == "content":
            if self._rules.language != "en":
                raise InputError(
                    f"Content lemmas in {LANGUAGES[self._rules.language]} need a CHAT file with a "
                    "%mor tier, as the list of function words is English. Count lemmas instead."
                )
            parts = tuple(part for part in parts if part not in english_function_words())
        return tuple(map(self._lemmatizer.lemma, parts))

    def _read_mor(self, item: str) -> Verdict:
        words = [
            (self._spell(lemma), is_content)
            for lemma, is_content in read_mor_item(item)
            if lemma not in self._rules.fillers_in_use
        ]
        kept = tuple(lemma for lemma, content in words if content or self._rules.unit != "content")
        return kept or (Aside.FUNCTION_WORD if words else ())
