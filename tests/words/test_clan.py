"""CLAN's rules against FREQ of CLAN 11-Mar-2026."""

import json
import unicodedata
from collections import Counter
from pathlib import Path

import pytest

from lexdash import diversity
from lexdash.files import gather, read_corpus
from lexdash.words import Rules, tokenize

CONSTRUCTS = json.loads(
    (Path(__file__).parents[1] / "data/transcripts/clan_constructs.json").read_text("utf-8")
)["cases"]
COMMANDS = {
    "freq": Rules("clan"),
    "freq +r6": Rules("clan", keep_repetitions=True),
    "freq +r5": Rules("clan", spoken_forms=True),
    "freq +sm;*,o%": Rules("clan", unit="lemmas"),
}


@pytest.fixture(scope="module")
def clan_files(reference):
    folder = reference / "transcripts"
    files = json.loads((folder / "clan_files.json").read_text("utf-8"))["files"]
    return {folder / name: results for name, results in files.items()}


@pytest.mark.parametrize("command", ["freq", "freq +r6", "freq +r5"])
@pytest.mark.parametrize("case", CONSTRUCTS, ids=lambda case: case["name"])
def test_constructs(case, command):
    assert Counter(tokenize(f"*PAR:\t{case['main_tier']}", COMMANDS[command])) == case[command]


@pytest.mark.parametrize("command", ["freq", "freq +r6", "freq +sm;*,o%"])
def test_every_speaker_of_every_file(clan_files, command):
    compared = 0
    for path, results in clan_files.items():
        (text,) = read_corpus(gather([path])).texts
        for speaker, counts in results.get(command, {}).items():
            # CLAN leaves an accent apart from its letter where the file has it so.
            expected = {unicodedata.normalize("NFC", w): n for w, n in counts["words"].items()}
            assert Counter(tokenize(text, COMMANDS[command], speaker)) == expected, path.name
            compared += 1
    assert compared >= 9


def test_counts_for_each_gem(clan_files):
    invented = {path: results for path, results in clan_files.items() if "invented" in path.parts}
    assert len(invented) == 5
    for path, results in invented.items():
        settings = diversity.Settings(Rules("clan"), tasks_apart=True)
        result = diversity.analyse(read_corpus(gather([path])), settings)
        counts = {
            task: {"types": len({word.lower() for word in words}), "tokens": len(words)}
            for task, words in zip(result.tasks, result.samples.word_lists, strict=True)
        }
        assert counts == results["freq +t*PAR +k on each gem's lines"]
