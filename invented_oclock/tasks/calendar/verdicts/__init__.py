"""From the turns of an assistant to a verdict. Nothing here calls a model or a calendar."""
