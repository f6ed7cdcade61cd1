"""Problems with one right answer, given on a final line or in JSON."""
