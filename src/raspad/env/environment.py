"""The environment: a step is a phase, and an agent is a power."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from raspad.bots.simulation import Setting
from raspad.bots.simulation.series import share_of
from raspad.env.actions import NOWHERE, ORDER_COLUMNS, Menu, OrderType, entry_sizes
from raspad.env.layout import Layout
from raspad.env.observations import Encoder
from raspad.game import Game, StrPath
from raspad.model.errors import GameOverError, RaspadError
from raspad.model.orders import Order
from raspad.model.position import Position
from raspad.model.rules import FavorStart
from raspad.model.vote import Vote
from raspad.variants import build_variant

Observation = dict[str, Any]
Infos = dict[str, dict[str, Any]]
WIDTH = 256
WIDTH_FOR_FAR_CONVOYS = 1024
WIDEST = 8192


class RaspadEnv(ParallelEnv[str, Observation, ArrayLike]):  # type: ignore[misc]  # PettingZoo ships no types
    """A PettingZoo environment for one variant. `width` is the size of each order's entry in an action."""

    def __init__(
        self,
        variant: StrPath = "dissolution",
        years: int = 20,
        *,
        rules: Mapping[str, Any] | None = None,
        position: Position | Mapping[str, Any] | None = None,
        width: int | None = None,
        far_convoys: bool = False,
    ) -> None:
        if years < 1:
            raise RaspadError("an episode needs at least one year")
        if width is not None and not 2 <= width <= WIDEST:
            raise RaspadError(f"width must be from 2 to {WIDEST}")
        self.metadata = {"name": "raspad_v0", "render_modes": []}
        self.render_mode = None
        self.game = Setting(variant, rules, position).game()
        self._start, self._rules = self.game, rules
        self._draws_favor = position is None and self.game.variant.favor.start == FavorStart.RANDOM
        self._stop = self.game.position.phase.year + years
        has_wings = self.game.variant.has_wings  # they link far more convoys
        self._only_relevant = has_wings and not far_convoys
        self._width = width = width or (WIDTH_FOR_FAR_CONVOYS if has_wings and far_convoys else WIDTH)
        self._menus: dict[str, Menu] = {}
        self._layout = layout = Layout(self.game.variant)
        self._encoder = Encoder(layout, self.game.situation, years)

        self.provinces, self.slices, self.places, self.players = (
            layout.provinces,
            layout.slices,
            layout.places,
            layout.players,
        )
        self.board_columns, self.power_columns = self._encoder.board_columns, self._encoder.power_columns
        self.possible_agents = [power for power in layout.players if power not in self.game.variant.setup.unplayed]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.MultiDiscrete(entry_sizes(layout, width)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def _new_observation_space(self) -> spaces.Dict:
        layout = self._layout
        public = self._encoder.arrays(self.game.situation)
        orders_shape = (layout.order_rows, self._width, len(ORDER_COLUMNS))
        highest = max(len(layout.places), len(layout.players), *OrderType)
        parts: dict[str, spaces.Space[Any]] = {name: spaces.Box(0, 1, array.shape) for name, array in public.items()}
        parts["seat"] = spaces.Box(0, 1, (len(layout.players),))
        parts["orders"] = spaces.Box(NOWHERE, int(highest), orders_shape, np.int16)
        parts["action_mask"] = spaces.Tuple(spaces.MultiBinary(size) for size in entry_sizes(layout, self._width))
        return spaces.Dict(parts)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Start a new episode. Judging has no chance in it, so the seed fixes only a coin toss or a Favor setup."""
        self.game = start = self._start
        if start.variant.setup.joiner or self._draws_favor:
            position = None if self._draws_favor else start.position
            self.game = Game.new(build_variant(start.variant.data), position, rules=self._rules, seed=seed)
        self.agents = list(self.possible_agents)
        return self._observe()

    def step(
        self, actions: dict[str, ArrayLike]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Judge one phase. An agent that gives no action gives no orders."""
        if not self.agents:
            raise GameOverError("no episode is in play; call reset()")
        plans = {agent: self.orders(agent, action) for agent, action in actions.items()}
        self.game = self.game.after({agent: plan for agent, plan in plans.items() if plan})
        observations, infos = self._observe()
        is_over = self.game.outcome is not None
        is_late = self.game.position.phase.year >= self._stop
        terminations = {agent: is_over or self._is_out(agent) for agent in self.agents}
        truncations = {agent: is_late and not terminations[agent] for agent in self.agents}
        rewards = {agent: self._share(agent) if is_over or is_late else 0.0 for agent in self.agents}
        self.agents = [agent for agent in self.agents if not (terminations[agent] or truncations[agent])]
        return observations, rewards, terminations, truncations, infos

    def orders(self, agent: str, action: ArrayLike) -> list[Order | Vote]:
        """Decode an agent's action into its orders and votes for this phase."""
        if agent not in self.possible_agents:
            raise RaspadError(f"{agent!r} is not an agent; they are {', '.join(self.possible_agents)}")
        entries, shape = np.asarray(action), self.action_spaces[agent].shape
        if entries.shape != shape or not np.issubdtype(entries.dtype, np.integer):
            raise RaspadError(
                f"{agent}'s action must be integers of shape {shape}, not {entries.dtype} {entries.shape}"
            )
        return self._menus[agent].orders(entries.tolist()) if agent in self.agents else []

    def _observe(self) -> tuple[dict[str, Observation], Infos]:
        game = self.game
        self._menus = {
            agent: Menu(self._layout, game, agent, self._width, relevant=self._only_relevant) for agent in self.agents
        }
        public = self._encoder.arrays(game.situation)
        observations, infos = {}, {}
        for agent, menu in self._menus.items():
            observations[agent] = {
                **{name: array.copy() for name, array in public.items()},
                "seat": np.array([power == agent for power in self.players], np.float32),
                "orders": menu.described(),
                "action_mask": menu.mask(),
            }
            infos[agent] = {"phase": game.phase, "vp": game.situation.vp.get(agent, 0), "left_out": menu.left_out}
        return observations, infos

    def _seats(self) -> tuple[tuple[str, ...], ...]:
        return self.game.variant.sides(self.game.position.phase)

    def _seat_of(self, agent: str) -> tuple[str, ...]:
        """Return the powers that share this agent's seat, and so its fate and its reward."""
        return next((seat for seat in self._seats() if agent in seat), (agent,))

    def _is_out(self, agent: str) -> bool:
        """Return whether the agent's seat is out of the game. An exile that still has a vote plays on (§5.3)."""
        sit = self.game.situation
        return not any(
            power in sit.vp or sit.forces(power) or sit.position.dislodged_of(power) or sit.allotment(power)
            for power in self._seat_of(agent)
        )

    def _share(self, agent: str) -> float:
        outcome = self.game.outcome
        return share_of(
            self._seat_of(agent), self._seats(), outcome.winner if outcome else None, self.game.situation.vp
        )
