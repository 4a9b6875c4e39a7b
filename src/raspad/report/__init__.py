"""Events to words. Everything here is public, except `ballots`, which only the GM and the voter see."""
