"""The scheduling problems: their facts, how to draw them and how to say them."""
