"""A variant's own picture, and where each place lies on it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

ImageKind = Literal["png", "jpeg"]


@dataclass(frozen=True)
class Image:
    """A picture file. It stays in base64, as game files and SVG hold it, so that judging never has to decode it."""

    kind: ImageKind
    width: int
    height: int
    base64: str = field(repr=False)

    @property
    def media_type(self) -> str:
        return f"image/{self.kind}"

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{self.base64}"

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.base64.encode()).hexdigest()


@dataclass(frozen=True)
class Picture:
    points: Mapping[str, tuple[float, float]]  # in pixels from the top left: every province, and any of its coasts
    image: Image | None  # without one, the points place a diagram's discs
    has_labels: bool = False  # the provinces' codes are to be written on it
    named: tuple[str, ...] = ()  # the provinces whose names are to be written on it, since it lacks them
