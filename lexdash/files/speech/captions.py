"""Captions of a video call: WebVTT from Zoom or Teams, SRT, and Otter-style text."""

import html
import re

from lexdash.errors import InputError
from lexdash.files.speech.dialogue import read_dialogue
from lexdash.files.speech.transcript import UNLABELLED, Transcript, Turn

_CUE_FILE = re.compile(r"\s*(?:WEBVTT|\d+ *\n\d+:\d\d:\d\d[,.]\d+ +-->)")
_OTTER_HEADING = re.compile(r"^(\S[^\n]{0,40}?) {2,9}(?:\d+:)?\d\d?:\d\d *$", re.M)
_OTTER_FOOTER = re.compile(r"^Transcribed by \S+ *$", re.M)


def is_captions(text: str) -> bool:
    if _CUE_FILE.match(text):
        return True
    if "  " not in text or ":" not in text:
        return False
    return bool(_OTTER_HEADING.match(text.lstrip())) or len(_OTTER_HEADING.findall(text)) > 1


def read_captions(text: str) -> Transcript:
    turns = _cue_turns(text.lstrip()) if _CUE_FILE.match(text) else _otter_turns(text)
    return Transcript(turns, from_captions=True)


def _cue_turns(text: str) -> list[Turn]:
    import webvtt

    try:
        cues = webvtt.from_string(text, format="vtt" if text.startswith("WEBVTT") else "srt")
    except Exception as error:  # the library raises several types on a malformed file
        raise InputError("The captions are damaged: their time lines cannot be read.") from error
    said = [(cue.voice, " ".join(html.unescape(cue.text).split())) for cue in cues.captions]
    if any(voice for voice, _ in said):
        return [Turn(html.unescape(voice or UNLABELLED), words) for voice, words in said]
    return read_dialogue("\n\n".join(words for _, words in said)).turns


def _otter_turns(text: str) -> list[Turn]:
    title, *parts = _OTTER_HEADING.split(_OTTER_FOOTER.sub("", text))
    pairs = [("", title), *zip(parts[::2], parts[1::2], strict=True)]
    return [Turn(speaker, " ".join(words.split())) for speaker, words in pairs if words.strip()]
