"""Simulated speakers and ready-made files, for tests and benchmarks."""

import io
import zipfile

import numpy as np


def speak(random, length, steepness=1.05, vocabulary=3_000, echo=0.1):
    """Words drawn by Zipf's law. A share `echo` repeat one of the last eight, as in real talk."""
    weights = np.arange(1, vocabulary + 1) ** -steepness
    ranks = random.choice(vocabulary, length, p=weights / weights.sum()).tolist()
    lags = random.integers(2, 9, length)
    for place in np.flatnonzero(random.random(length) < echo).tolist():
        ranks[place] = ranks[max(place - lags[place], 0)]
    return [f"w{rank}" for rank in ranks]


def as_chat(words, group="control"):
    utterances = (" ".join(words[start : start + 8]) for start in range(0, len(words), 8))
    return (
        "@UTF8\n@Begin\n@Languages:\teng\n@Participants:\tPAR Participant, INV Investigator\n"
        f"@ID:\teng|sim|PAR|60;|female|{group}||Participant|||\n"
        "@ID:\teng|sim|INV|||||Investigator|||\n*INV:\ttell me the story .\n"
        + "".join(f"*PAR:\t{utterance} .\n" for utterance in utterances)
        + "@End\n"
    )


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
