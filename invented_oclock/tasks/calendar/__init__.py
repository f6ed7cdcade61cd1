"""Requests to a calendar assistant, which it answers with tool calls."""
