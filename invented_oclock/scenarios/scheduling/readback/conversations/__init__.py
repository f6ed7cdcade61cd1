"""Reads a whole conversation: the earlier turns, and the problem in the last."""
