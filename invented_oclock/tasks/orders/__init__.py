"""Orders to a shop, answered with a JSON object that earns points."""
