"""What a report says of problems with one right answer."""
