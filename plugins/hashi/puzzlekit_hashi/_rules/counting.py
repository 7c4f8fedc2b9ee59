"""Rules about one island, or one link."""

from collections.abc import Iterator

from puzzlekit.plugin import Contradiction, Deduction, keep, listing, rule, span
from puzzlekit_hashi._model import EMPTY, Crossing, Island
from puzzlekit_hashi._sea import FEWEST, MOST, Sea, bridges


@rule(score=1.0)
def full_island(sea: Sea) -> Iterator[Deduction]:
    """An island that has all its bridges takes no more."""
    for island in sea.changed_islands():
        if (need := sea.need(island)) < 0:
            raise Contradiction(island)
        if need == 0 and (links := sea.open_links(island)):
            yield Deduction(
                lambda: (
                    f"{island.label} is full, so it takes no more bridges "
                    f"from {sea.towards(island, links, 'or')}."
                ),
                [(link, FEWEST[sea.candidates[link]]) for link in links],
                because=[island],
            )


@rule(score=1.1)
def crossing(sea: Sea) -> Iterator[Deduction]:
    """A bridge blocks every link that would cross it."""
    for pair in sea.changed(Crossing):
        if blocked := pair.narrow(sea.candidates):
            bridge = sum(pair.variables) - blocked[0][0]
            links = [
                link
                for other in sea.model.watchers[bridge]
                if isinstance(other, Crossing)
                for link, _ in other.narrow(sea.candidates)
                if link != bridge
            ]
            yield Deduction(
                lambda: f"The bridge {sea.model.name(bridge)} blocks {sea.model.names(links)}.",
                [(link, 0) for link in links],
                using=[bridge],
            )


@rule(score=1.2)
def capacity(sea: Sea) -> Iterator[Deduction]:
    """An island whose number is all that its links can carry fills every one of them."""
    for island in sea.changed_islands():
        if _slack(sea, island) == 0 and (links := sea.open_links(island)):
            filled = [(link, MOST[sea.candidates[link]]) for link in links]
            yield Deduction(
                lambda: (
                    f"{island.label} reaches {island.low} only with every link filled: "
                    + listing(
                        f"{bridges(n)} to {sea.towards(island, [link])}" for link, n in filled
                    )
                    + "."
                ),
                filled,
                because=[island],
            )


@rule(score=1.5)
def each_way(sea: Sea) -> Iterator[Deduction]:
    """An island that could not do without any one of its links has a bridge on each."""
    candidates = sea.candidates
    for island in sea.changed_islands():
        if not 0 <= (slack := _slack(sea, island)) < sea.puzzle.most:
            continue
        ways = [link for link in island.variables if candidates[link] != EMPTY]
        bare = [link for link in ways if candidates[link] & EMPTY]
        if bare and all(MOST[candidates[link]] > slack for link in ways):
            yield keep(
                sea,
                [(link, ~EMPTY) for link in bare],
                lambda: (
                    f"{island.label} has room for only {bridges(island.low + slack)}, so it "
                    f"needs every direction: at least one goes to {sea.towards(island, bare)}."
                ),
                [island],
            )


@rule(score=2.0)
def shortfall(sea: Sea) -> Iterator[Deduction]:
    """A link takes the bridges that an island's other links cannot make up."""
    for island in sea.changed_islands():
        if not 0 <= (slack := _slack(sea, island)) < sea.puzzle.most:
            continue
        for link in island.variables:
            least = MOST[sea.candidates[link]] - slack
            if least > FEWEST[sea.candidates[link]]:
                yield keep(
                    sea,
                    [(link, span(least, sea.puzzle.most))],
                    lambda: (
                        f"{island.label} can have at most {bridges(island.low - least)} in its "
                        f"other directions, so at least {least} to {sea.towards(island, [link])}."
                    ),
                    [island],
                )


@rule(score=2.2)
def pair(sea: Sea) -> Iterator[Deduction]:
    """Two 1s are not joined, nor two 2s joined twice: they would be cut off from the rest."""
    for island in sea.changed_islands() if len(sea.islands) > 2 else ():
        number = island.low
        for link in sea.open_links(island) if number <= sea.puzzle.most else ():
            other = sea.across(island, link)
            if other.low == number and sea.candidates[link] >> number & 1:
                yield keep(
                    sea,
                    [(link, ~(1 << number))],
                    lambda: (
                        f"With {bridges(number)} between them, {island.label} and "
                        f"{other.label} would be cut off from the rest. "
                        f"So {sea.model.say(link, 1 << number, 'is not')}."
                    ),
                    [island, other],
                )


def _slack(sea: Sea, island: Island) -> int:
    """By how much an island's links could exceed its number."""
    slack, candidates = -island.low, sea.candidates
    for link in island.variables:
        slack += MOST[candidates[link]]
    return slack
