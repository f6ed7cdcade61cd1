"""The grammar of each question type, a file per family."""
