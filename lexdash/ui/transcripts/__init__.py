"""The widgets of the Transcripts page."""
