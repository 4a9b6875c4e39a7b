"""The Favor Map (§11). `steps` has the few places where it attaches to the turn."""
