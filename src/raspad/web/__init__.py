"""The JSON API and the pages: a thin shell over hosting/ that parses, calls and presents."""
