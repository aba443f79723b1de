"""A recipe as a short string that survives being read aloud, retyped or pasted."""

import hashlib

from minemates_shared.engine.spec import BoardSpec, Difficulty, Protection
from minemates_shared.errors import FormatError, InvalidSettings
from minemates_shared.generator.generation import NEWEST_VERSION, Recipe
from minemates_shared.generator.randomness import SEED_BYTES
from minemates_shared.words import phrase

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "-")
# Width, height, mines, kind, start, seed. The kind is no-guess and protection, or version 2's difficulty.
_FIELD_BITS = (11, 11, 20, 5, 20, 8 * SEED_BYTES)
_PROTECTION_BITS = 4
_BODY_LENGTH = sum(_FIELD_BITS) // 5
_CHECK_LENGTH = 4
_LENGTH = 2 + _BODY_LENGTH + _CHECK_LENGTH


def write_code(recipe: Recipe) -> str:
    spec = recipe.spec
    kind = spec.difficulty or spec.no_guess << _PROTECTION_BITS | spec.protection
    fields = (spec.width, spec.height, spec.mines, kind, recipe.start)
    packed = 0
    for value, bits in zip((*fields, int.from_bytes(recipe.seed)), _FIELD_BITS, strict=True):
        packed = packed << bits | value
    text = "M" + _ALPHABET[recipe.version] + _spell(packed, _BODY_LENGTH)
    text += _checksum(text)
    return "-".join(text[at : at + 9] for at in range(0, _LENGTH, 9))


def read_code(code: str) -> Recipe:
    text = _tidy(code)
    if len(text) < 2 or text[0] != "M" or not set(text) <= set(_ALPHABET):
        raise FormatError(
            phrase("That is not a board code. A code starts with M and has only letters and digits.")
        )
    version, intact = _ALPHABET.index(text[1]), _checksum(text[:-_CHECK_LENGTH]) == text[-_CHECK_LENGTH:]
    if intact and version > NEWEST_VERSION:
        raise FormatError(phrase("This board code is from a newer Minemates. Update the game to play it."))
    if len(text) != _LENGTH:
        raise FormatError(
            phrase(
                "A board code has {needed} letters and digits, and this has {given}.",
                needed=_LENGTH,
                given=len(text),
            )
        )
    if not intact:
        raise FormatError(phrase("This board code has a typing mistake in it. Copy it again."))
    packed = 0
    for char in text[2:-_CHECK_LENGTH]:
        packed = packed << 5 | _ALPHABET.index(char)
    fields = []
    for bits in reversed(_FIELD_BITS):
        packed, value = divmod(packed, 1 << bits)
        fields.append(value)
    seed, start, kind, mines, height, width = fields
    try:
        return Recipe(_spec(version, width, height, mines, kind), seed.to_bytes(SEED_BYTES), start)
    except InvalidSettings as error:
        reason = error.phrase or str(error)
        raise FormatError(
            phrase("This board code describes an impossible board. {reason}", reason=reason)
        ) from None


def looks_like_code(text: str) -> bool:
    """Tells a code, even a mistyped one, from a seed, so that a slip never gives another board silently."""
    tidy = _tidy(text)
    return len(tidy) > _LENGTH // 2 and tidy[0] == "M" and tidy[1].isdigit() and tidy.isalnum()


def _spec(version: int, width: int, height: int, mines: int, kind: int) -> BoardSpec:
    no_guess, protection = divmod(kind, 1 << _PROTECTION_BITS)
    if version == 1 and protection in tuple(Protection):
        return BoardSpec(width, height, mines, bool(no_guess), Protection(protection))
    if version == 2 and kind in tuple(Difficulty):
        return BoardSpec(width, height, mines, difficulty=Difficulty(kind))
    raise InvalidSettings(phrase("There is no such kind of board."))


def _tidy(code: str) -> str:
    return "".join(code.split()).upper().translate(_LOOK_ALIKES)


def _spell(value: int, length: int) -> str:
    return "".join(_ALPHABET[value >> 5 * place & 31] for place in reversed(range(length)))


def _checksum(text: str) -> str:
    return _spell(int.from_bytes(hashlib.sha256(text.encode()).digest()[:3]), _CHECK_LENGTH)
