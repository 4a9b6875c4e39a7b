"""The rules. Judging is a pure function: no clock, file, network or randomness."""
