"""Orders to a shop: its file, and two independent policies that decide each key."""
