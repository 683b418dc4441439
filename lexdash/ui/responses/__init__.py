"""The widgets of the Responses page."""
