"""Rulings that put a hosted game into a state that a test needs."""


def eliminate(game, power):
    position = game.call(None, "GET", "/phases/now")["position"]
    edits = [f"remove {unit.split()[1][:3]}" for unit in position["units"][power]]
    edits += [f"owner {center} none" for center in position["centers"][power]]
    game.gm("edit", edit="; ".join(edits))
