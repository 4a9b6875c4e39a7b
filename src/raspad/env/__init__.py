"""Offers any variant as a PettingZoo parallel environment. docs/bots.md describes its arrays."""

try:
    from raspad.env.actions import OrderType
    from raspad.env.environment import RaspadEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"raspad.env needs {error.name}, which comes with the extra `rl`. In Raspad's folder: pip install '.[rl]'",
        name=error.name,
    ) from error

parallel_env = RaspadEnv

__all__ = ["OrderType", "RaspadEnv", "parallel_env"]
