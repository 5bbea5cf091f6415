"""Apply a language model's edits to your files, even when it misquotes them."""
