"""The three-way merge: SEARCH is the base, the file is ours, REPLACE is theirs."""
