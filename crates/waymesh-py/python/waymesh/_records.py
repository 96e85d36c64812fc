"""The plain results of calls, which the compiled part fills in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

if TYPE_CHECKING:
    _State: TypeAlias = Literal["idle", "pending", "moving", "arrived", "no_path"]
    _Kind: TypeAlias = _State | Literal["patrolled", "blocked", "queued_at_link", "reached_link", "left_link"]


class TileKey(NamedTuple):
    """A tile's place in the grid of tiles. With y up, east is +x and north is -z. With z up, they are +x and +y."""

    east: int
    north: int


@dataclass(frozen=True, eq=False)
class Crossing:
    """A link as it is taken: its `id`, `kind` and `arc` as they were given, and where the ground is left and met."""

    id: int
    kind: int
    arc: float | None
    start: Floats
    end: Floats


@final
class Event(tuple[int, "_Kind"]):
    """Something that has happened to an agent. It unpacks and compares as the pair of `agent_id` and `kind`.

    "patrolled" has the number of its `point`, "blocked" a `blocker_id`, and the three events at links their `link`.
    """

    agent_id: int
    kind: _Kind
    point: int | None
    blocker_id: int | None
    link: Crossing | None

    def __new__(
        cls,
        agent_id: int,
        kind: _Kind,
        point: int | None = None,
        blocker_id: int | None = None,
        link: Crossing | None = None,
    ) -> Event:
        event = super().__new__(cls, (agent_id, kind))
        event.agent_id, event.kind, event.point, event.blocker_id, event.link = agent_id, kind, point, blocker_id, link
        return event

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(vars(self).values())


@final
class PathLink(tuple[int, int]):
    """A link that a path takes. It unpacks and compares as the pair of `id` and `corner`.

    It leads from the path's corner and point of these numbers to the next, which is from `start` to `end`.
    """

    id: int
    corner: int
    point: int
    kind: int
    arc: float | None
    is_reversed: bool
    start: Floats
    end: Floats

    def __new__(
        cls,
        id: int,
        corner: int,
        point: int,
        kind: int,
        arc: float | None,
        is_reversed: bool,
        start: Floats,
        end: Floats,
    ) -> PathLink:
        link = super().__new__(cls, (id, corner))
        link.id, link.corner, link.point, link.kind, link.arc = id, corner, point, kind, arc
        link.is_reversed, link.start, link.end = is_reversed, start, end
        return link

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(vars(self).values())


@final
class Rays(tuple[NDArray[np.bool_], Floats]):
    """Rays along the ground. It unpacks as the pair of `clear` and `ends`. `normals` has NaN where no wall was met."""

    clear: NDArray[np.bool_]
    ends: Floats
    normals: Floats

    def __new__(cls, clear: NDArray[np.bool_], ends: Floats, normals: Floats) -> Rays:
        rays = super().__new__(cls, (clear, ends))
        rays.clear, rays.ends, rays.normals = clear, ends, normals
        return rays

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(vars(self).values())


@dataclass(frozen=True, eq=False)
class Clearance:
    """The nearest walls to some points, with `inf` and NaN where there is none. A normal points away from its wall."""

    distances: Floats
    points: Floats
    normals: Floats


@dataclass(frozen=True, eq=False)
class Flow:
    """What a field says of one `point`: the `cost` of the way to the nearest `goal`, and the `next` corner to walk to.

    `link` is the one that the way takes from there.
    """

    point: Floats
    cost: float
    goal: int
    next: Floats
    link: Crossing | None


@dataclass(frozen=True, eq=False)
class Flows:
    """What a field says of many points. Where no goal is reached, costs are `inf`, goals -1, and points NaN."""

    points: Floats
    costs: Floats
    goals: NDArray[np.int64]
    next: Floats
    takes_link: NDArray[np.bool_]

    @property
    def directions(self) -> Floats:
        """From each point toward its next corner, with length 1. At a goal it is 0."""
        legs = self.next - self.points
        lengths = np.linalg.norm(legs, axis=-1, keepdims=True)
        return legs / np.where(lengths == 0, 1, lengths)


@dataclass(frozen=True)
class Notice:
    """Something that did not stop a bake, but is likely a mistake. Its `kind` is a word such as "up_direction"."""

    kind: str
    message: str


@dataclass(frozen=True)
class Report:
    """How a bake went: its warnings, and the seconds that each stage took, added up over all tiles."""

    warnings: list[Notice]
    stage_seconds: dict[str, float]


@dataclass(frozen=True, eq=False)
class Finding:
    """What stops the agent, and where. Its `reason` is a word such as "too_steep", and it prints as a sentence."""

    reason: str
    point: Floats
    message: str

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Streamed:
    """What an update of a `Streamer` has done, and how many tiles within its radius are still `missing`."""

    loaded: list[TileKey]
    unloaded: list[TileKey]
    missing: int


@dataclass(frozen=True)
class Density:
    """How many agents are within an outline, the same for each square unit, and their mean speed."""

    count: int
    density: float
    speed: float
