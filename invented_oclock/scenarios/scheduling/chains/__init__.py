"""The hard question types: each chains several families' steps, and is told as a thread."""
