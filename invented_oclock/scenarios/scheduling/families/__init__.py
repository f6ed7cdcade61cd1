"""A file per family. Its last question type is the hard one, which chains several steps."""
