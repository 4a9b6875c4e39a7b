"""Imports and exports classic games in the saved-game JSON of the `diplomacy` package."""
