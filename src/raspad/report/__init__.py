"""Turns results into reports. All are public, except `ballots`, which only the GM and the voter see."""
