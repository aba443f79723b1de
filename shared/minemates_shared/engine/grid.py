"""The shape of a board. A cell is its index, counted row by row from the top left."""

from dataclasses import dataclass

MAX_SIDE = 1000


@dataclass(frozen=True, slots=True)
class Grid:
    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    def cell(self, x: int, y: int) -> int:
        return y * self.width + x

    def xy(self, cell: int) -> tuple[int, int]:
        y, x = divmod(cell, self.width)
        return x, y

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def neighbours(self, cell: int) -> list[int]:
        """The up to eight surrounding cells, in reading order."""
        width = self.width
        y, x = divmod(cell, width)
        if 0 < x < width - 1 and 0 < y < self.height - 1:
            above, below = cell - width, cell + width
            return [above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1]
        return [
            row * width + column
            for row in range(max(y - 1, 0), min(y + 2, self.height))
            for column in range(max(x - 1, 0), min(x + 2, width))
            if row != y or column != x
        ]
