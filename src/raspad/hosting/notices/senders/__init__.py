"""Sends one message to one outside service."""
