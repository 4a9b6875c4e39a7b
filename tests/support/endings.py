"""Sets up a classic table for a vote on an ending."""

from tests.support.hosting import database

POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]
NEUTRAL_CENTERS = "Bel Bul Den Gre Hol Nwy Por Rum Ser Spa Swe Tun".split()


def table(site, *people, **settings):
    bots = [power for power in POWERS if power not in people]
    return site.create(variant="classic", bots=bots, settings={"absent_after": 2, **settings})


def grow(game, power, to):
    """Gives a power that began with three centres so many in all."""
    game.gm("edit", edit="; ".join(f"owner {center} {power}" for center in NEUTRAL_CENTERS[: to - 3]))


def make_absent(game, *powers):
    with database(game.site.folder) as db:
        db.executemany(
            "UPDATE seats SET absent = 1, missed_in_a_row = 2 WHERE game = ? AND power = ?",
            [(game.made["id"], p) for p in powers],
        )
