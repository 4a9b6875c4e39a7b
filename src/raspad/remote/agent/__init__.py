"""Has any bot play a hosted seat until the game ends. docs/agents.md says how it behaves."""

from raspad.remote.agent.agent import Agent
from raspad.remote.agent.pace import Pace

__all__ = ["Agent", "Pace"]
