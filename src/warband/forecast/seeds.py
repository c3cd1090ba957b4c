"""One seed for each step or battle, so that neither undo nor the number of jobs can change a roll."""

from typing import Final

from mypy_extensions import i64

# Everything stays under 2**63, because i64 wraps only when compiled.
PRIME: Final = (1 << 31) - 1


def mixed(seed: int, index: i64) -> i64:
    return stream(seed) + index


def stream(seed: int) -> i64:
    """The first of a run of 2**31 seeds."""
    return (seed % PRIME) << 31
