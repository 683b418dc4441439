"""Sets a clean text as a printer would: wrapped, hyphenated and cut into pages."""

import re

# A consonant and its vowel open a syllable, which is near enough to Russian hyphenation.
_SYLLABLE_START = re.compile(r"(?<=[а-яё]{2})(?=[бвгджзклмнпрстфхцчшщ][аеёиоуыэюя][а-яё])")


def set_lines(text, width, hyphen="-"):
    lines = []
    for paragraph in filter(None, text.split("\n")):
        line = ""
        for word in paragraph.split():
            if len(line) + len(word) <= width:
                line += word + " "
                continue
            cuts = [m.start() for m in _SYLLABLE_START.finditer(word[: width - len(line) + 2])]
            cut = cuts[-1] if cuts and len(line) < width and "." not in word[:-1] else 0
            lines.append(line + word[:cut] + hyphen if cut else line.rstrip())
            line = word[cut:] + " "
        lines.append(line.rstrip())
    return lines


def set_pages(text, width, height, hyphen="-"):
    lines = set_lines(text, width, hyphen)
    return [lines[at : at + height] for at in range(0, len(lines), height)]
