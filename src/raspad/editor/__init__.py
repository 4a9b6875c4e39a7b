"""Edits a variant's folder in place: its picture, its borders and its opening. It knows nothing of HTTP."""
