"""What a user asks of a calendar assistant: one event, in their own voice."""
