"""One transcript, as each program would save it."""

import io
import textwrap

import docx
import pytest
from fpdf import FPDF
from pypdf import PdfWriter

from lexdash import InputError
from lexdash.files import Reading, Source, read_corpus
from lexdash.words import tokenize

TURNS = [
    ("Clinician", "Tell me what’s happening at the café."),
    (
        "Patient",
        "Um, the, the waiter’s dropping a t- tray of coffee on the floor and the woman by the "
        "window, the window doesn’t see it because she is reading her naïve little newspaper.",
    ),
    ("Clinician", "Anything else?"),
    ("Patient", "A dog [laughs] eats the crêpe."),
]
WORDS = (
    "the waiter's dropping a tray of coffee on the floor and the woman by the window doesn't see "
    "it because she is reading her naïve little newspaper a dog eats the crêpe"
).split()
LINES = [f"{speaker}: {said}" for speaker, said in TURNS]
TEXT = "\n".join(LINES)


def saved(write):
    content = io.BytesIO()
    write(content)
    return content.getvalue()


def word_paragraphs():
    document = docx.Document()
    document.add_heading("Picture description")
    for line in LINES:
        document.add_paragraph(line)
    return saved(document.save)


def word_table():
    document = docx.Document()
    table = document.add_table(0, 2)
    for turn in [("Speaker", "Utterance"), *TURNS]:
        for cell, text in zip(table.add_row().cells, turn, strict=True):
            cell.text = text
    return saved(document.save)


def rtf():
    escaped = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in TEXT).replace("\n", "\\par\n")
    return ("{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}\\f0 " + escaped + "}").encode()


def pdf(text=TEXT):
    document = FPDF()
    document.add_page()
    document.set_font("helvetica", size=14)
    document.multi_cell(0, 8, text.replace("’", "'"), align="L")
    return bytes(document.output())


def locked_pdf():
    writer = PdfWriter(io.BytesIO(pdf()))
    writer.encrypt("secret", algorithm="AES-256")
    return saved(writer.write)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("utf8.txt", TEXT.encode),
        ("notepad.txt", lambda: TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        ("unicode.txt", lambda: TEXT.encode("utf-16")),
        ("ansi.txt", lambda: TEXT.encode("cp1252")),
        ("wrapped.txt", lambda: "\n".join(textwrap.fill(line, 60) for line in LINES).encode()),
        ("paragraphs.docx", word_paragraphs),
        ("table.docx", word_table),
        ("visit.rtf", rtf),
        ("VISIT.PDF", pdf),
    ],
)
def test_every_format_gives_the_same_words(name, content):
    (text,) = read_corpus([Source(name, content())]).texts
    assert tokenize(text) == WORDS


def test_an_encoding_can_be_chosen():
    source = Source("a.txt", "да".encode("cp866"))
    assert read_corpus([source], Reading(encoding="cp866")).texts == ["да"]


def test_a_late_accent_in_a_long_file_is_found():
    source = Source("a.txt", ("plain words " * 30_000 + "café crème brûlée").encode())
    assert read_corpus([source]).texts[0].endswith("café crème brûlée")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", lambda: pdf(""), "pictures of pages"),
        ("locked.pdf", locked_pdf, "password-protected"),
        ("cut.docx", lambda: word_table()[:500], "damaged"),
        ("old.doc", lambda: b"\xd0\xcf\x11\xe0", "Save it as .docx"),
        ("photo.txt", lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "binary data"),
        ("blank.txt", lambda: b" \r\n", "is empty"),
        ("long.txt", lambda: b"word " * 2_500_000, "the limit for one text"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_corpus([Source(name, content())])
