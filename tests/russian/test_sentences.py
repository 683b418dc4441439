"""Sentences, words and tags, on small cases and against the Universal Dependencies treebanks."""

import html
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import razdel

from lexdash import russian
from lexdash.russian import morphology
from lexdash.russian.sentences import TOKEN, split_sentences
from lexdash.russian.spelling import normalise

CASES = Path(__file__).parents[1] / "data" / "russian" / "cases"


def cases(name):
    rows = list(pd.read_csv(CASES / f"{name}.csv").itertuples())
    return pytest.mark.parametrize("case", rows, ids=[row.topic for row in rows])


def row_of(text):
    return russian.profile({"text": text}).iloc[0]


@cases("sentences")
def test_sentence_cases(case):
    assert row_of(case.text)["sentences"] == case.expected_sentences


@cases("parts_of_speech")
def test_part_of_speech_cases(case):
    counts = row_of(case.text)[["nouns", "verbs", "adjectives"]].tolist()
    assert counts == [case.nouns, case.verbs, case.adjectives]


@cases("words")
def test_word_cases(case):
    [word] = russian.tag_sentence(normalise(case.word))
    assert (word.lemma, row_of(case.word)["syllables"]) == (case.lemma, case.syllables)


@pytest.mark.parametrize(
    "marked",
    [
        "Книга стоит 90 к.| Маша купила две.",
        "Масса дыни 3 кг.| Арбуз тяжелее.",
        "Он живёт на р. Волге в г. Твери.",
        "Пушкин родился в 1799 г.| Отец его был майором.",
        "В 1857 г. Роулинсон прочёл надпись.",
        "Соедини точки А, В и С.| Фигура готова.",
        "Так правил Пётр I.| Он построил флот.",
        "Это сказал Л. Толстой.| Театр им. Чехова закрыт.",
        "Учитель доволен им.| Потом был урок.",
        "В слове пять букв.| Мяч упал на пол.| Маша его подняла.",
        "Вставь букву о.| Слово запиши.| Расскажи о нем.| Потом проверь.",
        "Отец сказал:| — Пора домой.",
        "Он сказал: «Пора.| Уже темно».",
        "Пришли все; Иван опоздал.",
        "См. рисунок и т. п. на с. 12.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert split_sentences(marked.replace("|", "")) == marked.split("| ")


@pytest.mark.parametrize("gap", ["..", "...", "…", "_", "__"])
def test_a_gap_fill_word_is_one_word_and_is_recognised(gap):
    words = russian.tag_sentence(f"Кот пьёт м{gap}локо.")
    assert [(word.lemma, word.pos) for word in words][2:] == [("молоко", "NOUN")]


def test_digits_are_words_with_no_syllables_and_no_part_of_speech():
    row = row_of("В 1990 году было 3,5 тонны.")
    counts = row[["words", "numbers", "syllables", "adjectives", "numerals"]]
    assert counts.tolist() == [6, 2, 6, 0, 0]


def test_real_latin_words_and_roman_numerals_are_left_alone():
    text = "В XX веке фирма Microsoft писала: this is a copy of an example."
    assert normalise(text) == text
    assert normalise("Miсrosoft в ХIХ и ХХ веке") == "Microsoft в XIX и XX веке"


def test_tokens_are_razdels(grade_2):
    """The pattern stands in for razdel's far slower tokeniser, which splits gap-fill words."""
    for text in russian.lay_out(grade_2["science"] + grade_2["maths"]).sentences:
        assert TOKEN.findall(text) == [token.text for token in razdel.tokenize(text)]


def treebank(path):
    """Each sentence's text, and its tokens' columns."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        text = next(line[9:] for line in lines if line.startswith("# text = "))
        tokens = [line.split("\t") for line in lines if line.split("\t")[0].isdigit()]
        yield normalise(html.unescape(text)), tokens


def tagging_accuracy(path):
    right = []
    for _, tokens in treebank(path):
        tags = morphology.tag(["".join(normalise(token[1]).split()) for token in tokens])
        right += [
            (tag.pos == pos, morphology.fold(tag.lemma) == morphology.fold(lemma))
            for tag, (_, form, lemma, pos, *_) in zip(tags, tokens, strict=True)
            if any(map(str.isalpha, form))
        ]
    return np.mean(right, axis=0)


def boundary_f1(path):
    def ends(sentences):
        return set(np.cumsum([len("".join(sentence.split())) for sentence in sentences]))

    sentences = [text for text, _ in treebank(path)]
    gold, found = ends(sentences), ends(split_sentences(" ".join(sentences)))
    return 2 * len(gold & found) / (len(gold) + len(found))


def test_tags_and_lemmas_on_a_treebank_that_the_tagger_has_not_seen(reference):
    pos, lemmas = tagging_accuracy(reference / "russian" / "ud" / "ru_pud_slice.conllu")
    assert pos >= 0.94
    assert lemmas >= 0.96


@pytest.mark.parametrize("name", ["pud", "gsd_test", "taiga_test_educational"])
def test_sentence_boundaries_on_treebanks_as_running_text(reference, name):
    assert boundary_f1(reference / "russian" / "ud" / f"ru_{name}_slice.conllu") >= 0.97
