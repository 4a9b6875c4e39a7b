"""What a GM does besides judging: set-up, edits, the roster and the post."""
