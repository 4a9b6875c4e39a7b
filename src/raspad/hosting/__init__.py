"""Games kept for people who play apart: seats, clock, turns, draws and press, stored in SQLite.

It knows nothing of HTTP, and no rule of the game. A shell opens a game with `Host.reading` or `Host.writing`,
learns who is asking from `seats.identify`, and hands the `HostedGame` to the functions of the other modules.
"""
