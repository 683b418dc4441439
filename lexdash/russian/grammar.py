"""The classes of word that are counted, each with its tags and its Russian name."""

LONG_WORD_SYLLABLES = 4
NOUNS = ("NOUN", "PROPN")
ARGUMENTS = (*NOUNS, "PRON")

PARTS_OF_SPEECH = {
    "nouns": (NOUNS, "Существительные", "Nouns, with proper nouns."),
    "verbs": (
        ("VERB",),
        "Глаголы",
        "With participles and gerunds, but not the copula, можно, надо.",
    ),
    "adjectives": (("ADJ",), "Прилагательные", "With short forms and ordinals, but not этот, мой."),
    "adverbs": (("ADV",), "Наречия", "Adverbs, with parenthetical words such as конечно."),
    "pronouns": (("PRON", "DET"), "Местоимения", "Pronouns of every kind: он, этот, который."),
    "numerals": (("NUM",), "Числительные", "Cardinal numbers written as words."),
    "prepositions": (("ADP",), "Предлоги", "Prepositions: в, на, из-за."),
    "conjunctions": (("CCONJ", "SCONJ"), "Союзы", "Coordinating and subordinating conjunctions."),
    "particles": (("PART",), "Частицы", "Particles: не, же, только."),
    "interjections": (("INTJ",), "Междометия", "Interjections: ах, ой."),
    "numbers": (("",), "Числа", "Numbers in digits, which are words of no syllables."),
}
CASES = {
    "nominative": ("Nom", "именительном"),
    "genitive": ("Gen", "родительном"),
    "dative": ("Dat", "дательном"),
    "accusative": ("Acc", "винительном"),
    "instrumental": ("Ins", "творительном"),
    "prepositional": ("Loc", "предложном"),
}
TENSES = {
    "past": ("Past", "прошедшем"),
    "present": ("Pres", "настоящем"),
    "future": ("Fut", "будущем"),
}
WORD_LENGTHS = {1: "Односложные", 2: "Двусложные", 3: "Трёхсложные", 4: "Четырёхсложные"}
