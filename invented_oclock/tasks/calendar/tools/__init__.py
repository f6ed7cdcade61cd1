"""A calendar tool: its definition, where its arguments keep a time, and what a call wrote."""
