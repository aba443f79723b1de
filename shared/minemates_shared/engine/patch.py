"""The cells that one move changed."""

from dataclasses import dataclass

from minemates_shared.engine.cells import table

UNCHANGED = 255
_KEEP = table(lambda code: 255 if code == UNCHANGED else 0)


@dataclass(frozen=True, slots=True)
class Block:
    """New codes for consecutive cells, with UNCHANGED for those to leave alone."""

    first: int
    codes: bytes


# A few cells go as a flat list: cell, code, cell, code…
Patch = list[int] | Block


def apply_patch(cells: bytearray, patch: Patch) -> None:
    if isinstance(patch, list):
        for at in range(0, len(patch), 2):
            cells[patch[at]] = patch[at + 1]
        return
    span = slice(patch.first, patch.first + len(patch.codes))
    keep = int.from_bytes(patch.codes.translate(_KEEP))
    # `keep` is 255 exactly where the code is, so the XOR clears those bytes for the old ones to fill.
    merged = (int.from_bytes(cells[span]) & keep) | (int.from_bytes(patch.codes) ^ keep)
    cells[span] = merged.to_bytes(len(patch.codes))


def changed_cells(patch: Patch) -> list[int]:
    if isinstance(patch, list):
        return patch[::2]
    return [cell for cell, code in enumerate(patch.codes, patch.first) if code != UNCHANGED]
