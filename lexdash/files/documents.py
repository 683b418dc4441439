"""A document's bytes to its text."""

import logging
import re
import unicodedata

import chardet

from lexdash.errors import InputError
from lexdash.files.sources import Source, opening

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "koi8-r", "cp866", "mac-roman")

_CHAT_CONTROLS = b"\x01\x02\x15"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_INVISIBLE = re.compile("[\x00\ufeff\u00ad\u200b\u2060]")
_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_SOFT_WRAP = re.compile("\u00ad *\n(.?)")
_SAVE_AS = {".doc": ".docx", ".odt": ".docx", ".pages": ".docx", ".numbers": ".xlsx"}

# pypdf's warnings quote the file, and users' text stays out of logs.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_text(source: Source, encoding: str | None = None) -> str:
    """The text of a plain, Word, PDF or RTF file. A table row is a line of tab-separated cells."""
    if source.fault:
        raise InputError(source.fault)
    if source.suffix in _SAVE_AS:
        raise InputError(
            f"{source.name} is in a format that LexDash does not read. "
            f"Save it as {_SAVE_AS[source.suffix]}."
        )
    extract = {".docx": _word_text, ".pdf": _pdf_text, ".rtf": _rtf_text}.get(source.suffix)
    text = tidy(extract(source) if extract and source.data else _decode(source, encoding))
    if not text.strip():
        raise InputError(f"{source.name} is empty: there is no text in it.")
    return text


def tidy(text: str) -> str:
    """One spelling of line ends, spaces and accents, whatever saved the text."""
    text = _LINE_BREAK.sub("\n", _TERMINAL_COLOUR.sub("", text)).replace("\xa0", " ")
    # A soft hyphen ends a line inside a word, though a page number may come before the rest.
    text = _SOFT_WRAP.sub(lambda rest: rest[1] if rest[1].islower() else f"-\n{rest[1]}", text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _decode(source: Source, encoding: str | None) -> str:
    if source.pasted:
        return source.data.decode()
    # chardet takes CHAT's time bullets and underlining for a sign of binary data.
    sample = source.data.translate(None, _CHAT_CONTROLS)
    if encoding is None:
        found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=ENCODINGS)
        encoding = found["encoding"]
    if encoding is None:
        raise InputError(
            f"{source.name} is not a text file: it holds binary data. Save it as .txt or .docx."
        )
    try:
        return source.data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{source.name} cannot be read as {encoding}. Choose another encoding, "
            "or save it as UTF-8."
        ) from error


def _word_text(source: Source) -> str:
    from docx2python import docx2python

    with (
        opening(source, "a Word document") as stream,
        docx2python(stream, duplicate_merged_cells=False) as document,
    ):
        rows = [row for table in document.body for row in table]
    text = "\n".join(
        "\n".join(row[0]) if len(row) == 1 else "\t".join("\n".join(cell) for cell in row)
        for row in rows
    )
    # docx2python writes pictures, footnote marks and links into the text.
    return re.sub(r'----[^\n]{1,200}?----|<a href="[^"\n]{0,2000}">|</a>', "", text)


def _pdf_text(source: Source) -> str:
    from pypdf import PdfReader

    with opening(source, "a PDF") as stream:
        text = "\n".join(page.extract_text().rstrip("\n") for page in PdfReader(stream).pages)
    if not text.strip():
        raise InputError(
            f"{source.name} has no text, only pictures of pages, as a scan has. "
            "Run text recognition (OCR) on it, or use the original document."
        )
    # Typesetting joins letters such as f and i into one character.
    return re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)


def _rtf_text(source: Source) -> str:
    from striprtf.striprtf import rtf_to_text

    with opening(source, "an RTF document"):
        text: str = rtf_to_text(source.data.decode("cp1252", "replace"), errors="replace")
    return text.replace("|", "\t")  # striprtf ends each table cell with a bar
