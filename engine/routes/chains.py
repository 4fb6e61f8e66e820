"""Which stops one route could still hold together.

A route that leaves a block (a part of the track that no single stop cuts in two) never comes back to it. So it keeps
to one chain of the block-cut tree, and may add one stop that can only end a route.
"""

from collections.abc import Sequence


def chains(neighbours: Sequence[int], here: int, through: int, ends: int) -> list[int]:
    """The longest chains from a stop, without it. Only stops in `through` may be passed; those in `ends` come last."""
    unvisited = through
    blocks: list[tuple[int, int, int]] = []  # the stop that each hangs from, its other stops, and their neighbours

    def visit(stop: int, above: int) -> tuple[int, int]:
        """The stops from this one down that share a block with those above, and their neighbours."""
        nonlocal unvisited
        members = own = 1 << stop
        touched = around = neighbours[stop]
        while children := around & unvisited:
            child = children & -children
            unvisited ^= child
            below, beside = visit(child.bit_length() - 1, above | own)
            if beside & above:
                members |= below
                touched |= beside
            else:
                blocks.append((own, below, beside))
        return members, touched

    visit(here, 0)
    blocks.append((0, 0, neighbours[here]))
    found = []
    trail: list[tuple[int, int]] = []  # the blocks from `here` to the last one looked at, each with its chain
    for top, members, touched in reversed(blocks):
        while trail and not trail[-1][0] & top:
            trail.pop()
        chain = trail[-1][1] | members if trail else members
        trail.append((members, chain))
        last = touched & ends
        if not last:
            found.append(chain)
        while last:
            found.append(chain | last & -last)
            last &= last - 1
    return found
