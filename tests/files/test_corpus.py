"""Folders, zips, sheets of metadata and the limits."""

import pytest

from lexdash import InputError
from lexdash.files import Source, gather, limits, read_corpus
from tests.speech import zipped

FILES = {
    "study/aphasia/p10.txt": "the cat",
    "study/aphasia/p2.txt": "a dog",
    "study/control/p2.txt": "some birds",
    "study/.DS_Store": "junk",
    "study/~$p2.docx": "junk",
    "__MACOSX/study/._p2.txt": "junk",
}


def text(name, words="some words"):
    return Source(name, words.encode())


def test_a_folder_and_its_zip_are_the_same_corpus(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    for sources in (gather([tmp_path]), [Source("study.zip", zipped(FILES))]):
        corpus = read_corpus(sources)
        assert corpus.ids == ["aphasia/p2", "p10", "control/p2"]
        assert corpus.texts == ["a dog", "the cat", "some birds"]
        assert corpus.metadata["folder"].tolist() == ["aphasia", "aphasia", "control"]
        assert corpus.problems == ()


def test_files_of_one_name_stay_distinct():
    assert read_corpus([text("a.txt"), text("a.txt")]).ids == ["a", "a (2)"]


def test_one_broken_file_is_named_and_the_others_go_on():
    corpus = read_corpus([text("a.txt"), text("b.docx"), text("c.txt")])
    assert corpus.ids == ["a", "c"]
    assert corpus.problems[0].startswith("b.docx is damaged")


def test_metadata_joins_by_id_and_names_what_is_unmatched():
    sheet = text("about.csv", "File;Group;Age\nC.txt;y;61\n7;x;60\nz;x;59\n")
    documents = [text("007.txt"), text("b.txt"), text("c.txt")]
    for corpus in (read_corpus(documents, sheet=sheet), read_corpus([*documents, sheet])):
        assert corpus.metadata["Group"].to_dict() == {"007": "x", "b": "", "c": "y"}
        assert corpus.notes == (
            "about.csv has no row for 1 text: b.",
            "These ids in about.csv match no text: z.",
        )


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [("id,group\nx,1\ny,2\n", "No column of about.csv"), ("id,group\na,1\na,2\n", "several")],
)
def test_a_sheet_that_cannot_be_joined_is_refused(sheet, cause):
    with pytest.raises(InputError, match=cause):
        read_corpus([text("a.txt"), text("b.txt")], sheet=text("about.csv", sheet))


def test_a_sheet_with_a_row_for_each_person_serves_all_their_files():
    sheet = text("about.csv", "Participant ID,Group\nKU01,x\nKU05,y\n")
    corpus = read_corpus([text("ku01a.txt"), text("ku05a.txt"), text("ku05b.txt"), sheet])
    assert corpus.metadata["Group"].tolist() == ["x", "y", "y"]


def test_a_stray_sheet_is_named_and_the_texts_go_on():
    corpus = read_corpus([text("a.txt"), text("costs.csv", "item,price\npen,2\nink,3\n")])
    assert corpus.ids == ["a"]
    assert corpus.problems[0].startswith("No column of costs.csv")


def test_a_zip_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "megabytes", 1)
    with pytest.raises(InputError, match=r"big\.zip unpacks to 3 MB, and the limit is 2 MB"):
        read_corpus([Source("big.zip", zipped({"a.txt": "a " * 1_500_000}))])


def test_too_many_files_are_refused():
    with pytest.raises(InputError, match="over 20,000 files"):
        read_corpus([text("a.txt")] * 20_001)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(201 * limits.MEGABYTE)
    with pytest.raises(InputError, match="is 201 MB, and the limit is 200 MB"):
        gather([tmp_path / "huge.txt"])
