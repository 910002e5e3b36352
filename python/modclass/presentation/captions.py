"""Where captions go, so that none covers another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Rect(NamedTuple):
    """In pixels."""

    left: float
    bottom: float
    right: float
    top: float

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.bottom < other.top and other.bottom < self.top
        )


def spots_at(box: Rect, width: float, height: float, bounds: Rect) -> Iterator[Rect]:
    """Along the part of the box that shows: over it, within it and under it."""
    first, last = max(box.left, bounds.left), min(box.right, bounds.right) - width
    lefts = [first + step * width / 2 for step in range(max(int(2 * (last - first) / width), 0) + 1)]
    for bottom in (box.top, min(box.top, bounds.top) - height, box.bottom - height):
        if bounds.bottom <= bottom <= bounds.top - height:
            for left in (min(each, bounds.right - width) for each in (*lefts, max(last, bounds.left))):
                yield Rect(left, bottom, left + width, bottom + height)


def place(boxes: Iterable[Rect], sizes: Iterable[tuple[float, float]], bounds: Rect) -> list[Rect | None]:
    """A spot for each box's caption of a width and a height, or None where there is no room. The first choose first."""
    spots: list[Rect | None] = []
    for box, (width, height) in zip(boxes, sizes, strict=True):
        reach = Rect(box.left - width, box.bottom - height, box.right + width, box.top + height)
        near = [each for each in spots if each and each.overlaps(reach)]
        wanted = spots_at(box, width, height, bounds) if box.overlaps(bounds) else ()
        spots.append(next((spot for spot in wanted if not any(map(spot.overlaps, near))), None))
    return spots
