"""Sizes beyond which Regraft refuses at once."""

MEGABYTE = 1024 * 1024
REPLY_BYTES = 10 * MEGABYTE
FILE_BYTES = 20 * MEGABYTE
BLOCKS = 2000
