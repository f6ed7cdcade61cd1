"""The checks that make a twin an item."""
