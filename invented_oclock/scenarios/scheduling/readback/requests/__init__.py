"""Requests to a calendar assistant, where one sentence holds several facts and dates omit years."""
