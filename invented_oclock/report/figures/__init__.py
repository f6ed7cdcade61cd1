"""The charts, drawn with matplotlib at a width that a phone can read."""
