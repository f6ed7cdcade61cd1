"""A check's config, which is validated in full before any call is made."""
