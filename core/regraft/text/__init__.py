"""Plain text and the arithmetic on it. Nothing here knows of replies, blocks or editors."""
