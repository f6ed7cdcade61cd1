"""A file per family, holding its easy and medium question types."""
