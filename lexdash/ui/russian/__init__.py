"""The widgets of the Russian page."""
