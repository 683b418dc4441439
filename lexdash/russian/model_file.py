"""A profiler as a JSON file. The format is described in docs/russian.md.

Whatever changes the meaning of a file, be it a field or a feature's definition, raises `VERSION`,
and `read_model` goes on reading every earlier version.
"""

import hashlib
import json
import math
from pathlib import Path
from typing import Any, TypeVar

from lexdash.errors import InputError
from lexdash.files import Source, gather
from lexdash.files.documents import read_text
from lexdash.phrasing import quoted
from lexdash.russian.features import TRAINABLE
from lexdash.russian.model import LONGEST_PASSAGE, SHORTEST_PASSAGE, Model, Subject

T = TypeVar("T")

FORMAT = "lexdash-russian-profiler"
VERSION = 1
_LARGEST_FILE = 1_000_000
_PER_FEATURE = ("coefficients", "means", "sds")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


class _DamageError(Exception):
    """Says what is wrong inside a file."""


def to_json(model: Model) -> str:
    """The model's numbers at full precision. It names the subjects, and holds no text."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": model.name,
        "fitted_on": model.fitted_on,
        "passage_words": model.passage_words,
        "fewest_words": model.fewest_words,
        "features": model.features,
        "subjects": [
            {"name": subject.name, "constant": subject.constant}
            | {
                field: dict(zip(model.features, getattr(subject, field), strict=True))
                for field in _PER_FEATURE
            }
            for subject in model.subjects
        ],
        "checksum": _checksum(model),
    }
    return json.dumps(document, ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def save_model(model: Model, path: str | Path) -> None:
    Path(path).write_text(to_json(model), "utf-8")


def load_model(path: str | Path) -> Model:
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder. Name the profiler's .json file.")
    return read_model(gather([path])[0])


def read_model(source: Source) -> Model:
    foreign = InputError(
        f"{source.name} is not a LexDash profiler. Choose a .json file that training saved."
    )
    if len(source.data) > _LARGEST_FILE:
        raise foreign
    text = read_text(source)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT not in text:
            raise foreign from error
        place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise _damaged(source, f"it is cut short or broken{place}") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise foreign
    try:
        version = _field(document, "version", int)
        if version > VERSION:
            raise InputError(
                f"{source.name} was saved by a newer LexDash, in format {version}, and this one "
                f"reads up to format {VERSION}. Update LexDash."
            )
        _require(version >= 1, f"there is no format {version}")
        return _model(document)
    except _DamageError as damage:
        raise _damaged(source, str(damage)) from damage


def _damaged(source: Source, fault: str) -> InputError:
    return InputError(f"{source.name} is damaged: {fault}. Use another copy, or train it again.")


def _model(document: dict[str, Any]) -> Model:
    features = tuple(_field(document, "features", list))
    for key in features:
        _require(key in TRAINABLE, f"LexDash has no feature {quoted(key)}")
    _require(0 < len(features) == len(set(features)), "its features must be named once each")
    model = Model(
        _field(document, "name", str),
        _field(document, "fitted_on", str),
        features,
        tuple(_subject(entry, features) for entry in _field(document, "subjects", list)),
        _field(document, "passage_words", int),
        _field(document, "fewest_words", int),
    )
    _require(1 < len(model.names) == len(set(model.names)), "it needs two different subjects")
    is_usable = SHORTEST_PASSAGE <= model.passage_words <= LONGEST_PASSAGE
    _require(is_usable and 0 <= model.fewest_words <= LONGEST_PASSAGE, "its lengths are impossible")
    is_intact = document.get("checksum", _checksum(model)) == _checksum(model)
    _require(is_intact, "its numbers have changed since it was saved")
    return model


def _subject(entry: Any, features: tuple[str, ...]) -> Subject:
    name = _field(entry, "name", str)
    where = f" of {quoted(name)}"
    coefficients, means, sds = (
        tuple(
            _number(_field(entry, field, dict), key, f" in the {field}{where}") for key in features
        )
        for field in _PER_FEATURE
    )
    _require(min(sds) >= 0, f"a standard deviation{where} is negative")
    return Subject(name, _number(entry, "constant", where), coefficients, means, sds)


def _field(entry: Any, key: str, kind: type[T]) -> T:
    value = entry.get(key) if isinstance(entry, dict) else None
    if type(value) is not kind:
        raise _DamageError(f"{quoted(key)} is missing, or is not {_KINDS[kind]}")
    return value


def _number(entry: dict[str, Any], key: str, where: str) -> float:
    value: Any = entry.get(key)
    is_number = type(value) in (int, float) and abs(value) < 1e100 and math.isfinite(value)
    _require(is_number, f"{quoted(key)}{where} is missing, or is not a number")
    return float(value)


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise _DamageError(fault)


def _checksum(model: Model) -> str:
    """Of the numbers alone, so that the names can be edited and the file laid out anew."""
    numbers: list[float] = [model.passage_words, model.fewest_words]
    for subject in model.subjects:
        numbers += [subject.constant, *subject.coefficients, *subject.means, *subject.sds]
    written = " ".join([*model.features, *(f"{number + 0.0:.16e}" for number in numbers)])
    return hashlib.sha256(written.encode()).hexdigest()
