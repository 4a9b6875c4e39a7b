"""The steps of rulebook §2. `turn` takes them in order."""
