"""A recipe as a short string that survives being read aloud, retyped or pasted."""

import hashlib

from minemates_shared.engine.spec import BoardSpec, Protection
from minemates_shared.errors import FormatError, InvalidSettings
from minemates_shared.generator.generation import GENERATOR_VERSION, Recipe
from minemates_shared.generator.randomness import SEED_BYTES

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "-")
# Width, height, mines, no-guess, protection, start, seed.
_FIELD_BITS = (11, 11, 20, 1, 4, 20, 8 * SEED_BYTES)
_BODY_LENGTH = sum(_FIELD_BITS) // 5
_CHECK_LENGTH = 4
_LENGTH = 2 + _BODY_LENGTH + _CHECK_LENGTH


def write_code(recipe: Recipe) -> str:
    spec = recipe.spec
    fields = (spec.width, spec.height, spec.mines, spec.no_guess, spec.protection, recipe.start)
    packed = 0
    for value, bits in zip((*fields, int.from_bytes(recipe.seed)), _FIELD_BITS, strict=True):
        packed = packed << bits | value
    text = "M" + _ALPHABET[recipe.version] + _spell(packed, _BODY_LENGTH)
    text += _checksum(text)
    return "-".join(text[at : at + 9] for at in range(0, _LENGTH, 9))


def read_code(code: str) -> Recipe:
    text = _tidy(code)
    if len(text) < 2 or text[0] != "M" or not set(text) <= set(_ALPHABET):
        raise FormatError("That is not a board code. A code starts with M and has only letters and digits.")
    version, intact = _ALPHABET.index(text[1]), _checksum(text[:-_CHECK_LENGTH]) == text[-_CHECK_LENGTH:]
    if intact and version > GENERATOR_VERSION:
        raise FormatError("This board code is from a newer Minemates. Update the game to play it.")
    if len(text) != _LENGTH:
        raise FormatError(f"A board code has {_LENGTH} letters and digits, and this has {len(text)}.")
    if not intact:
        raise FormatError("This board code has a typing mistake in it. Copy it again.")
    packed = 0
    for char in text[2:-_CHECK_LENGTH]:
        packed = packed << 5 | _ALPHABET.index(char)
    fields = []
    for bits in reversed(_FIELD_BITS):
        packed, value = divmod(packed, 1 << bits)
        fields.append(value)
    seed, start, protection, no_guess, mines, height, width = fields
    try:
        spec = BoardSpec(width, height, mines, bool(no_guess), Protection(protection))
        return Recipe(spec, seed.to_bytes(SEED_BYTES), start, version)
    except (InvalidSettings, ValueError) as error:
        raise FormatError(f"This board code describes an impossible board. {error}") from None


def looks_like_code(text: str) -> bool:
    """Tells a code, even a mistyped one, from a seed, so that a slip never gives another board silently."""
    tidy = _tidy(text)
    return len(tidy) > _LENGTH // 2 and tidy[0] == "M" and tidy[1].isdigit() and tidy.isalnum()


def _tidy(code: str) -> str:
    return "".join(code.split()).upper().translate(_LOOK_ALIKES)


def _spell(value: int, length: int) -> str:
    return "".join(_ALPHABET[value >> 5 * place & 31] for place in reversed(range(length)))


def _checksum(text: str) -> str:
    return _spell(int.from_bytes(hashlib.sha256(text.encode()).digest()[:3]), _CHECK_LENGTH)
