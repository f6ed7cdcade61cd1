"""Word problems that are linear equations or small line-ups: their stories, solvers and reader."""
