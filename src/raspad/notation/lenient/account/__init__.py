"""The fate of each line: what was read, and a question for whatever was not."""
