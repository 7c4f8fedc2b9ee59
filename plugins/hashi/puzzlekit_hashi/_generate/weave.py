"""Packing in more islands than growing finds room for.

On a chequerboard, the islands of the even rows and those of the odd rows make two lattices, whose
trees can wind between each other. One island off the pattern faces both, and joins them.
"""

from puzzlekit.plugin import Cell, Random
from puzzlekit_hashi._generate.chart import ACROSS, DOWN, ISLAND, Chart, blank
from puzzlekit_hashi._puzzle import UNNUMBERED, Puzzle


def weave(width: int, height: int, islands: int, random: Random) -> Chart | None:
    """A chart of so many islands. None if this try does not connect that many."""
    cells = _chequerboard(width, height, random)
    sites = Puzzle(width, height, cells, (UNNUMBERED,) * len(cells))
    tree = _largest_tree(sites, _forest(sites, random))
    if len(tree) < islands:
        return None
    _prune(tree, islands, random)
    chart = blank(width, height)
    for island, neighbours in tree.items():
        top, left = cells[island]
        chart[top, left] = ISLAND
        for bottom, right in (cells[other] for other in neighbours if other > island):
            chart[top, left + 1 : right] = ACROSS
            chart[top + 1 : bottom, left] = DOWN
    return chart


def _chequerboard(width: int, height: int, random: Random) -> tuple[Cell, ...]:
    """The cells of one colour, and a corner of the other in place of its two neighbours."""
    top, left = random.choice((0, height - 1)), random.choice((0, width - 1))
    return tuple(
        (row, column)
        for row in range(height)
        for column in range(width)
        if (distance := abs(row - top) + abs(column - left)) == 0 or (distance > 1 and distance % 2)
    )


def _forest(sites: Puzzle, random: Random) -> list[int]:
    """Random links that neither cross nor close a loop (Kruskal's algorithm).

    Links that nothing crosses come first, so that neither lattice pins the other to an edge.
    """
    crossed = {link for pair in sites.crossings() for link in pair}
    links = list(range(len(sites.links)))
    random.shuffle(links)
    links.sort(key=crossed.__contains__)
    group = list(range(len(sites.cells)))

    def leader(island: int) -> int:
        while group[island] != island:
            group[island] = group[group[island]]
            island = group[island]
        return island

    forest: list[int] = []
    covered: set[Cell] = set()
    for link in links:
        one, other = map(leader, sites.links[link])
        if one != other and covered.isdisjoint(water := sites.water(link)):
            group[one] = other
            covered.update(water)
            forest.append(link)
    return forest


def _largest_tree(sites: Puzzle, forest: list[int]) -> dict[int, list[int]]:
    """Each of its islands' neighbours."""
    unseen: dict[int, list[int]] = {island: [] for island in range(len(sites.cells))}
    for one, other in (sites.links[link] for link in forest):
        unseen[one].append(other)
        unseen[other].append(one)
    trees = []
    while unseen:
        root, neighbours = unseen.popitem()
        tree, reached = {root: neighbours}, list(neighbours)
        for island in reached:
            if island in unseen:
                tree[island] = unseen.pop(island)
                reached += tree[island]
        trees.append(tree)
    return max(trees, key=len)


def _prune(tree: dict[int, list[int]], islands: int, random: Random) -> None:
    """Take off leaves, a layer at a time so that no large hole opens."""
    while len(tree) > islands:
        leaves = [island for island, neighbours in tree.items() if len(neighbours) == 1]
        random.shuffle(leaves)
        for leaf in leaves[: len(tree) - islands]:
            tree[tree.pop(leaf)[0]].remove(leaf)
