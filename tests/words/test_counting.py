"""What counts as a word under LexDash's own rules."""

import json

import pytest

from lexdash import InputError
from lexdash.files import gather, read_corpus
from lexdash.words import Rules, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The cat. THE Cat", "the cat the cat"),
        ("don’t eat ice-cream, don't", "don't eat ice-cream don't"),
        ("3 cats—no, 2.5 dogs -- yes", "3 cats no 2.5 dogs yes"),
        ("Кошка спит. γάτα", "кошка спит γάτα"),
        ("um the, ummmm, cat xxx [laughs] sat (unintelligible)", "the cat sat"),
        ("a b- big b-b-boy, bye-bye", "a big boy bye-bye"),
        ("the, uh, the dog", "the dog"),
        ("he went to, he went to town", "he went to town"),
        ("No. No. No.", "no no no"),
        ("She said: come here", "she said come here"),
        ("One thing matters: the dog.\nIt ran.", "one thing matters the dog it ran"),
        ("Clinician: What is it?\nPWA: A cat.\nUp a tree.", "a cat up a tree"),
        ("SLP: What is it?\nWalt: A cat.", "a cat"),
        ("Name: Walt\nDate: 2027-01-04\n\nT: Go on.\nP: A cat.", "a cat"),
        ("Patient: Ann Lee\nDate: 2 May\n\nSLP: Go on.\nPatient: Big Ben.", "big ben"),
        ("A language sample\nPatient: Ann Lee\nDOB: 1950\n\nSLP: Go on.\nAL: A cat.", "a cat"),
        ("Client: Mrs B\nDOB: 1/2/1950\n\nThe boy fell.", "the boy fell"),
        ("Patient: Ann Lee\nSLP: Jo Park\n\nSLP: Go on.\nPatient: A cat.", "a cat"),
        ("Patient: New York\nSLP: and then\nPatient: home", "new york home"),
        ("Picture Description, March\n\nThe boy fell.", "the boy fell"),
        ("The boy\n\nfell down.", "the boy fell down"),
        ("CLINICIAN\nGo on.\nPATIENT\nA cat.\nCLINICIAN\nAnd?\nPATIENT\nDog.", "a cat dog"),
        ("I went to see the\nDoctor\nand he said no", "i went to see the doctor and he said no"),
        ("1. The boy fell.\n2. He cried.", "the boy fell he cried"),
        ("2 boys fell.\n3 girls ran.", "2 boys fell 3 girls ran"),
        ("SLP: Go on.\nPt: A cat\nPage 1 of 2\nsat.\nNotes:\nSeemed tired.", "a cat sat"),
        ("a *laughs* cat <unintelligible> is *very* big", "a cat is very big"),
        ("*INV:\twhat .\n*PAR:\t&-um <the dog> [//] the tat [: cat] ran .", "the cat ran"),
        ("*PAR:\ta zorp@n and a blɪk@u [: x@n] .\n*PAR:\tI forget . [+ exc]", "a and a"),
        ("*PAR:\tthe cat\n\tran away .", "the cat ran away"),
    ],
)
def test_words(text, words):
    assert tokenize(text) == words.split()


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (Rules(keep_repetitions=True), "well the the mice weren't running"),
        (Rules(fillers=("well",)), "the um the mice weren't running"),
        (Rules(edits=(("Well", ""), ("mice", "white rats"))), "the white rats weren't running"),
        (Rules(unit="lemmas"), "well the mouse be not run"),
        (Rules(unit="content", edits=(("well", ""),)), "mouse run"),
        (Rules("clan"), "Well the um the mice weren't running"),
    ],
)
def test_settings(rules, words):
    assert tokenize("Well, the, um, the mice weren't running.", rules) == words.split()


def test_typed_and_coded_speech_give_the_same_words():
    typed = (
        "Clinician: Tell me the story.\n"
        "Patient: Um, the, the girl is c- cleaning. [sighs] And she went, she went to the xxx ball."
    )
    coded = (
        "*INV:\ttell me the story .\n*PAR:\t&-um the [/] the girl is &+c cleaning .\n"
        "*PAR:\t&=sighs and <she went> [/] she went to the xxx ball ."
    )
    expected = "the girl is cleaning and she went to the ball".split()
    assert tokenize(typed) == tokenize(coded) == expected


def test_who_talks_most_is_never_taken_for_the_participant():
    text = "Dana: Tell me all about what you did on Sunday.\nWalt: Church.\nDana: And then?"
    with pytest.raises(InputError, match="Choose the speaker: “Dana” or “Walt”"):
        tokenize(text)
    assert tokenize(text, speaker="walt") == ["church"]


def test_another_language_keeps_its_own_words():
    rules = Rules(unit="lemmas", language="de")
    assert tokenize("Die Kinder, äh, liefen um Häuser", rules)[1:] == [
        "kind",
        "laufen",
        "um",
        "haus",
    ]


def test_salt_and_caption_files_give_the_expected_words(data):
    folder = data / "transcripts"
    files = json.loads((folder / "salt_captions_expected.json").read_text("utf-8"))["files"]
    verbatim = Rules(fillers=(), keep_repetitions=True)
    rules = {
        "roots_all_utterances": Rules(),
        "roots_complete_intelligible": Rules(complete_only=True),
    }
    assert len(files) == 5
    for name, speakers in files.items():
        (text,) = read_corpus(gather([folder / name])).texts
        for speaker, expected in speakers.items():
            for kind, words in (expected if isinstance(expected, dict) else {"": expected}).items():
                assert tokenize(text, rules.get(kind, verbatim), speaker) == words.split(), name


def test_other_projects_salt_files_are_read(reference, run):
    table = run("transcripts", reference / "transcripts/salt/nzilbb").table
    assert len(table) == 3
    assert (table["tokens"] > 0).all()


def test_english_lemmas_against_the_web_treebank(reference, record_property):
    from lexdash.words.lemmas import Lemmatizer
    from lexdash.words.tokens import fold

    lines = (reference / "transcripts/lemma/ewt_reviews_gold.tsv").read_text("utf-8").splitlines()
    words = [row for line in lines[1:] if (row := line.split("\t"))[3] not in ("PUNCT", "SYM")]
    lemma = Lemmatizer().lemma
    right = sum(lemma(fold(form)) == gold.lower() for _, form, gold, _ in words) / len(words)
    record_property("right", right)
    assert right >= 0.965
