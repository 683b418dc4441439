"""The widgets of the Vocabulary page."""
