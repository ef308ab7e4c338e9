"""Sets of a map's squares: stored as the bits of a number, and worked on as arrays."""

import math

import numpy as np

from bot.rules.ground.floods import Mask


def to_mask(bits: int, shape: tuple[int, int]) -> Mask:
    """`bits` has one for each square, row by row. `shape` is the map's height and width."""
    size = math.prod(shape)
    packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").astype(bool).reshape(shape)


def to_bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def spread(mask: Mask) -> Mask:
    """These squares, and the eight around each."""
    across = mask.copy()
    across[:, 1:] |= mask[:, :-1]
    across[:, :-1] |= mask[:, 1:]
    around = across.copy()
    around[1:] |= across[:-1]
    around[:-1] |= across[1:]
    return around
