"""Drawing problems and proving their keys. Only `generate`, `verify` and `show` need this."""
