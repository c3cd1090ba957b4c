"""Searching for the number of a unit that gives a side some chance."""

from collections.abc import Callable, Generator, Iterator
from typing import Any

ROUGH, FINE = 400, 3000  # battles for a step of the search, and for the last two candidates
NEAR_ENOUGH = 0.05
# So few are all tried, as a rule can make fewer the stronger: a small squad soon breaks into individuals.
FEW = 15
# The side's chance with this number, over so many battles: as it fills in, and last in full.
Trial = Callable[[int, int], Iterator[dict[str, Any]]]


def search(trial: Trial, counts: list[int], helps: bool, target: float) -> Generator[dict[str, Any], None, None]:
    """Gallop up through `counts`, then halve. `helps` says that more of the unit raises the chance.

    Yields what has been tried so far, and last the answer, with `done`.
    """
    tried: dict[int, dict[str, Any]] = {}

    def progress() -> dict[str, Any]:
        return {"done": False, "target": target, "tried": [{"count": count, **tried[count]} for count in sorted(tried)]}

    def test(index: int, battles: int) -> Iterator[dict[str, Any]]:
        for tried[counts[index]] in trial(counts[index], battles):  # noqa: B020
            yield progress()

    def miss(index: int) -> float:
        return float(abs(tried[counts[index]]["share"] - target))

    low, high = -1, len(counts)  # too few, and enough
    if len(counts) <= FEW:
        for index in range(len(counts)):
            yield from test(index, ROUGH)
        low = high = min(range(len(counts)), key=miss)
        # Out of reach, and all much alike, the one to name is the most or the fewest.
        end = len(counts) - 1 if (tried[counts[low]]["share"] < target) == helps else 0
        if miss(low) > NEAR_ENOUGH and miss(end) - miss(low) < NEAR_ENOUGH:
            low = high = end
    while high - low > 1:
        index = min(2 * low + 2, high - 1) if high == len(counts) else (low + high) // 2
        yield from test(index, ROUGH)
        if (tried[counts[index]]["share"] >= target) == helps:
            high = index
        else:
            low = index
    refined: set[int] = set()
    candidates = {max(low, 0), min(high, len(counts) - 1)}
    while True:
        for index in sorted(candidates - refined):
            yield from test(index, FINE)
            refined.add(index)
        best = min(refined, key=miss)
        # A rough step can err by one, so look past the best if the target lies that way.
        beyond = best + (1 if (tried[counts[best]]["share"] < target) == helps else -1)
        if beyond in refined or not 0 <= beyond < len(counts):
            break
        candidates = {beyond}
    found = tried[counts[best]]
    reached = miss(best) <= NEAR_ENOUGH
    yield {**progress(), **found, "done": True, "count": counts[best], "reached": reached}
