"""Our suites and our grader, inside other harnesses."""
