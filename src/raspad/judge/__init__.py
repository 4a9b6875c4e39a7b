"""The rules: one module for each step of rulebook §2. No clock, file, network or randomness."""
