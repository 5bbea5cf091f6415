"""Where quoted text stands in a file. `cascade.find` is the way in."""
