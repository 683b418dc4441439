"""The widgets of the Validity page."""
