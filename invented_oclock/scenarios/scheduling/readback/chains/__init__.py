"""The grammars of the long, threaded questions, a file per type."""
