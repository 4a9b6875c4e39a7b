"""Plays one seat of a hosted game from elsewhere, through the HTTP API: as an `agent`, or for an `assistant`."""
