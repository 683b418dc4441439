"""Text to a Transcript: who said what, in whichever convention it was written down."""

from lexdash.files.speech.captions import is_captions, read_captions
from lexdash.files.speech.chat import is_chat, read_chat
from lexdash.files.speech.dialogue import conversations, is_table, read_dialogue
from lexdash.files.speech.salt import is_salt, read_salt
from lexdash.files.speech.transcript import UNLABELLED, Notation, Transcript, Turn

__all__ = [
    "UNLABELLED",
    "Notation",
    "Transcript",
    "Turn",
    "conversations",
    "is_table",
    "read_transcript",
]


def read_transcript(text: str) -> Transcript:
    """The content decides the format, so CHAT pasted into Word is still CHAT."""
    if is_chat(text):
        return read_chat(text)
    if is_salt(text):
        return read_salt(text)
    if is_captions(text):
        return read_captions(text)
    return read_dialogue(text)
