"""What the user handed over, as named bytes: files, folders, zips and pasted text."""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from lexdash.errors import InputError
from lexdash.files import limits

DOCUMENT_SUFFIXES = (".txt", ".md", ".docx", ".pdf", ".rtf", ".cha", ".cex", ".slt", ".vtt", ".srt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOK_SUFFIXES)
SUFFIXES = (*DOCUMENT_SUFFIXES, *TABLE_SUFFIXES, ".zip")

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Source:
    """One file's name and content. Sources with the same content share cached results."""

    name: str
    data: bytes = field(repr=False)
    pasted: bool = False
    details: tuple[tuple[str, str], ...] = ()
    """Metadata typed beside the text, such as its date."""
    fault: str = ""
    """Why the content could not be had, for a file inside a folder or a zip."""

    @classmethod
    def from_text(cls, text: str, name: str = "Pasted text", **details: str) -> "Source":
        return cls(name, text.encode(errors="replace"), True, tuple(details.items()))

    @property
    def suffix(self) -> str:
        return "" if self.pasted else PurePosixPath(self.name).suffix.lower()


@dataclass(frozen=True)
class Reading:
    """The user's overrides of what the reader would find by itself."""

    encoding: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1; 0 says that there is no header."""
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None


def gather(paths: Iterable[str | Path]) -> tuple[Source, ...]:
    """The files at `paths`, a folder standing for every file below it."""
    found: dict[Path, str] = {}
    sources: list[Source] = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the name and the folder.")
        if not path.is_dir():
            found[path] = path.as_posix()
            continue
        inside = (file for file in path.rglob("*") if file.is_file())
        for file in sorted(inside, key=lambda file: natural_order(file.as_posix())):
            if _is_hidden(file.relative_to(path).as_posix()):
                continue
            if file.suffix.lower() in SUFFIXES:
                found[file] = file.as_posix()
                limits.check_count(str(path), len(found))
            else:
                sources.append(_unsupported(file.as_posix()))
    limits.check_size("The input", sum(path.stat().st_size for path in found))
    return (*(_load(path, name) for path, name in found.items()), *sources)


def unpack(sources: Iterable[Source]) -> list[Source]:
    """The sources with each zip replaced by its files, all within the limits."""
    sources = list(sources)
    limits.check_size("The input", sum(len(source.data) for source in sources))
    files: list[Source] = []
    for source in sources:
        try:
            files += _members(source, files) if source.suffix == ".zip" else [source]
        except InputError as error:
            files.append(Source(source.name, b"", fault=str(error)))
    limits.check_count("The input", len(files))
    return files


def natural_order(name: str) -> list[str]:
    """A sort key that puts 'visit 2' before 'visit 10'."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]


@contextmanager
def opening(source: Source, kind: str) -> Iterator[io.BytesIO]:
    """The content as a stream for a format's library, whose failures become our error."""
    zipped = source.suffix in (".docx", ".xlsx", ".xlsm", ".ods")
    if zipped and source.data.startswith(_OLE_SIGNATURE):
        raise locked(source)
    try:
        if zipped:
            with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
                size = sum(member.file_size for member in archive.infolist())
            limits.check_size(source.name, size, unpacked=True)
        yield io.BytesIO(source.data)
    except InputError:
        raise
    except Exception as error:  # parsers of binary formats raise anything on a damaged file
        if re.search("password|encrypt|decrypt", f"{type(error).__name__} {error}", re.I):
            raise locked(source) from error
        if "Cell limit" in str(error):  # calamine's own, which is above ours
            limits.check_cells(source.name, math.inf)
        raise InputError(
            f"{source.name} is damaged, or is not {kind}. Open it and save a fresh copy."
        ) from error


def locked(source: Source) -> InputError:
    return InputError(f"{source.name} is password-protected. Save a copy without the password.")


def _load(path: Path, name: str) -> Source:
    try:
        return Source(name, path.read_bytes())
    except OSError as error:
        return Source(name, b"", fault=f"{name} could not be opened: {error.strerror}.")


def _members(source: Source, unpacked_so_far: list[Source]) -> list[Source]:
    with opening(source, "a zip file") as stream, zipfile.ZipFile(stream) as archive:
        members = [m for m in archive.infolist() if not (m.is_dir() or _is_hidden(m.filename))]
        limits.check_count(source.name, len(members))
        members.sort(key=lambda member: natural_order(member.filename))
        readable = (*DOCUMENT_SUFFIXES, *TABLE_SUFFIXES)
        wanted = {m for m in members if m.filename.lower().endswith(readable)}
        # zipfile never yields more than a member's declared size, so the sum can be trusted.
        size = sum(m.file_size for m in wanted) + sum(len(file.data) for file in unpacked_so_far)
        limits.check_size(source.name, size, unpacked=True)
        folder = source.name[: -len(".zip")]
        return [
            Source(f"{folder}/{member.filename}", archive.read(member))
            if member in wanted
            else _unsupported(f"{folder}/{member.filename}")
            for member in members
        ]


def _unsupported(name: str) -> Source:
    return Source(name, b"", fault=f"{name} is not a kind of file that LexDash reads here.")


def _is_hidden(path: str) -> bool:
    """True for what systems and editors leave beside a user's files."""
    return any(
        part.startswith((".", "~$")) or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in PurePosixPath(path).parts
    )
