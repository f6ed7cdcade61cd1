"""`--python`: a tool that runs a model's code in pydantic-monty, cut off from this machine."""
