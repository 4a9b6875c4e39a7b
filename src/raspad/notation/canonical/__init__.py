"""The judge's own notation, both ways."""
