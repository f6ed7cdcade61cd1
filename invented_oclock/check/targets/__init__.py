"""Asking a team's own function, service or program."""
