"""Where new code belongs that quotes no old text. `merge.merge_snippet` is the way in."""
