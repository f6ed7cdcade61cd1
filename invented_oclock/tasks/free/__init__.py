"""The same problems with no instructions, so a judge must say what each reply does."""
