"""Problems whose one needed fact was said, or not said, several turns before the question."""
