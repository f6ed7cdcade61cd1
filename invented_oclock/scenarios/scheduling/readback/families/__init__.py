"""The grammars of the short questions, a file per family."""
