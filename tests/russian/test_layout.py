"""However a text was typed, saved or printed, its features are those of the clean text."""

import re
import textwrap
import unicodedata

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdash import russian
from lexdash.files import Source, gather, read_corpus
from lexdash.russian import Aside, Settings, lay_out
from tests.russian.printing import set_pages


def wrapped(width, between="\n", **options):
    return lambda text: between.join(
        textwrap.fill(line, width, **options) for line in text.split("\n") if line
    )


def stressed(mark):
    return lambda text: re.sub(r"\b(\w*?[аеиоуыэюя])(?=\w)", rf"\1{mark}", text)


RETYPINGS = {
    "acute stress marks": stressed("\u0301"),
    "grave stress marks": stressed("\u0300"),
    "soft hyphens": stressed("\u00ad"),
    "accented Latin vowels": lambda text: re.sub(r"(?<=[а-я])о(?=[а-я])", "ó", text),
    "е for ё": lambda text: text.replace("ё", "е").replace("Ё", "Е"),
    "Latin look-alikes": lambda text: text.translate(
        str.maketrans("аеорсухАВЕКМНОРСТХ", "aeopcyxABEKMHOPCTX")
    ),
    "decomposed letters": lambda text: unicodedata.normalize("NFD", text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "wrapped at 40": wrapped(40, "\n\n"),
    "wrapped at 72": wrapped(72),
    "wrapped and indented": wrapped(60, initial_indent="    "),
    "wrapped and double-spaced": lambda text: wrapped(64)(text).replace("\n", "\n\n"),
}


@pytest.fixture(scope="module")
def clean(grade_2):
    return russian.profile(grade_2)


@pytest.mark.parametrize("retype", RETYPINGS.values(), ids=RETYPINGS)
def test_retyping_changes_no_feature(grade_2, clean, retype):
    retyped = {name: retype(text) for name, text in grade_2.items()}
    assert retyped != grade_2
    pd.testing.assert_frame_equal(russian.profile(retyped), clean)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_the_encoding_changes_no_feature(grade_2, clean, encoding):
    sources = [Source(f"{name}.txt", text.encode(encoding)) for name, text in grade_2.items()]
    pd.testing.assert_frame_equal(russian.analyse(read_corpus(sources)).table, clean)


PAGES = {
    "a head and a number": lambda lines, n: ["Учебник. 2 класс", *lines, str(n)],
    "alternating heads that hold the number": lambda lines, n: [
        f"{n} Глава 2. Наш край" if n % 2 else f"Родная природа {n}",
        *lines,
    ],
    "gaps around the number": lambda lines, n: [*lines, "", f"— {n} —", "", "ГЛАВА ВТОРАЯ", ""],
    "a question as the head": lambda lines, n: [str(n), "§ 4. Как устроен мир?", *lines],
    "no numbers": lambda lines, n: ["Наш учебник", *lines],
    "two lines at each end": lambda lines, n: [
        *("Наш учебник", "Часть 1", *lines, "© Издательство «Школа», 2020", f"Стр. {n}")
    ],
}


@pytest.mark.parametrize("hyphen", ["-", "\u00ad"])
@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_printed_pages_give_the_clean_sentences(grade_2, page, hyphen):
    for text in grade_2.values():
        pages = enumerate(set_pages(text, 62, 17, hyphen), 11)
        printed = "\n".join(line for number, lines in pages for line in page(lines, number))
        assert lay_out(printed).sentences == lay_out(text).sentences


def test_real_pdfs_give_the_clean_features(samples):
    printed, typed = (
        russian.analyse(read_corpus(gather([samples / "russian" / folder]))).table
        for folder in ("chapters", "grade_2")
    )
    pd.testing.assert_frame_equal(printed, typed)


def test_only_a_printers_hyphen_is_taken_out():
    text = (
        "Рано утром в деревне кто-\nто принёс нам свежее моло-\nко из города на северо-\n"
        "западе, где стоят двух-\nи трёхэтажные дома из кир -\nпича."
    )
    layout = lay_out(text)
    assert layout.sentences == [
        "Рано утром в деревне кто-то принёс нам свежее молоко из города на северо-западе, где "
        "стоят двух- и трёхэтажные дома из кирпича."
    ]
    assert layout.mended_words == 2


def test_a_caption_inside_a_sentence_does_not_cut_it():
    text = (
        "Осенью многие птицы собираются в стаи\nи улетают далеко на юг, где зимой им\n"
        "Рис. 3. Журавли\nхватает корма и тепла до самой весны."
    )
    layout = lay_out(text)
    assert len(layout.sentences) == 1
    assert layout.left_out == [("Рис. 3. Журавли", Aside.CAPTION)]


LESSON = "Урок 5. Вода\n1. Спиши этот короткий текст.\nРис. 2. Река\n12 + 7 = 19\nРеши задачу.\n34"


def test_what_is_not_running_text_is_listed_by_kind():
    assert lay_out(LESSON).pieces == [
        ("Урок 5. Вода", Aside.HEADING),
        ("1.", Aside.EXERCISE_NUMBER),
        ("Спиши этот короткий текст.", None),
        ("Рис. 2. Река", Aside.CAPTION),
        ("12 + 7 = 19", Aside.FORMULA),
        ("Реши задачу.", None),
        ("34", Aside.PAGE_NUMBER),
    ]


@pytest.mark.parametrize(
    ("restore", "sentences", "words"),
    [((), 2, 6), ({"heading"}, 3, 9), ({"Рис. 2. Река", "1."}, 3, 10), (set(Aside), 6, 17)],
)
def test_kinds_and_single_lines_can_be_restored(restore, sentences, words):
    row = russian.profile({"lesson": LESSON}, Settings(restore=restore)).iloc[0]
    assert (row["sentences"], row["words"]) == (sentences, words)


@pytest.mark.parametrize(
    "text",
    [
        "Тихо дремлет речка\nПод крутой горой,\nА у нас крылечко\nЗанесло листвой.\nВот и осень.",
        "Мама мыла раму\nПапа читал газету\nДети спали",
        "Рисунок 3 показывает, как растёт дерево.\n8 Марта мы поздравили маму.",
        "Прочитай.\nЛес шумит.\nРеши задачу.\nКот спит.\nРеши задачу.\nДом стоит.\nРеши задачу.",
    ],
    ids=["verse", "no full stops", "references and dates", "a repeated instruction"],
)
def test_running_text_is_not_mistaken_for_furniture(text):
    assert lay_out(text).sentences == text.split("\n")


def test_list_items_do_not_make_a_text_hard_wrapped():
    text = "Выбери верный ответ на этот вопрос:\nа) река\nб) озеро\nв) море"
    assert lay_out(text).sentences[1:] == ["река", "озеро", "море"]


PARTS = ["Мама", "мыла", "раму", "Рис.", "А", "см", "5", "12", "№", "§", "м..л"]
MARKS = [" ", " ", "\n", "\n\n", ".", ". ", "-\n", ", ", ": ", "«", "»", " — ", ") ", "\t"]


@given(st.lists(st.sampled_from(PARTS + MARKS), max_size=60).map("".join))
def test_no_letter_or_digit_is_ever_lost(text):
    kept = "".join(piece.text for piece in lay_out(text).pieces)
    assert sorted(filter(str.isalnum, kept)) == sorted(filter(str.isalnum, text))


def test_a_numbered_heading_that_nearly_fills_its_line_is_no_part_of_the_sentence():
    body = "Государство влияет на хозяйство страны через законы, налоги и расходы казны. " * 3
    layout = lay_out("§ 5. Государство и его экономика\n" + textwrap.fill(body, 36))
    assert [piece.text for piece in layout.left_out] == ["§ 5. Государство и его экономика"]
    assert layout.sentences == [body[: len(body) // 3].strip()] * 3
