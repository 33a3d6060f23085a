"""What the outline of a hive tells without a search: who is pinned, and where an Ant can go.

A *hole* is an empty region that the hive surrounds. A *gate* is a gap between two pieces that is
too narrow to slide through (H9). A *pocket* is an empty region that no slide enters from outside:
every hole is one, and every gate closes off one more.
"""

# Compiled by mypyc.

from fireflies.hive.grid import (
    Cells,
    arcs,
    each,
    flood,
    is_connected,
    ring,
    sides,
    slide_region,
    spread,
)


def survey(hive: Cells, stacked: Cells) -> tuple[Cells, Cells]:
    """Of a connected hive: the cells whose piece is pinned, and the cells of its pockets.

    A *joint* is a cell whose neighbours form two or more arcs. Only a joint that is no
    stack can be pinned, and one that touches no hole is.
    """
    nw, ne, e, se, sw, w = sides(hive)  # the cells with a piece on that side of them
    nw_ne, e_se, sw_w = nw | ne, e | se, sw | w
    # Cells around which an arc ends in the first, second and last third of the circle.
    first, second, third = nw_ne ^ (ne & e), e_se ^ (se & sw), sw_w ^ (w & nw)
    joints = hive & (first & second | third & (first | second))
    if stacked:
        joints ^= joints & stacked

    # Cells with a piece on both sides of the step to the north-west, north-east and east.
    flanked_nw, flanked_ne, flanked_e = w & ne, nw & e, ne & se
    # Euler's formula, counted row by row: a hive has one more peak than saddles, less its holes.
    saddles = flanked_nw ^ (flanked_nw & nw)
    holes = filled = (hive & saddles).bit_count()
    if holes:
        holes += 1 - (hive ^ (hive & (nw_ne | w))).bit_count()
    gates = (
        saddles.bit_count()
        - filled
        + (flanked_ne ^ (flanked_ne & (hive | ne))).bit_count()
        + (flanked_e ^ (flanked_e & (hive | e))).bit_count()
    )
    if not holes and not gates:
        return joints, 0

    # Most pockets are single cells, which have no two empty neighbours side by side.
    pockets = nw_ne & e_se & sw_w & (ne | e) & (se | sw) & (w | nw)
    pockets ^= pockets & hive
    if pockets.bit_count() != holes + gates:
        pockets = _pockets(hive)
    if not holes:
        return joints, pockets
    inside = _holes(hive, pockets) if gates else pockets
    if inside.bit_count() == 1:  # the usual hole, which frees each joint of two arcs around it
        freed = joints & ring(inside)
        return joints ^ freed | freed & first & second & third, pockets
    return _pinned(hive, joints, inside), pockets


def _pinned(hive: Cells, joints: Cells, holes: Cells) -> Cells:
    """A joint is free if every gap between its neighbours opens on a different region."""
    for joint in each(joints & spread(holes)):
        gaps, inward = arcs(hive, joint), arcs(holes, joint)
        if gaps - inward < 2 and (inward == 1 or is_connected(hive ^ joint)):
            joints ^= joint
    return joints


def _pockets(hive: Cells) -> Cells:
    near = spread(hive)
    wide = spread(near)
    shore = wide ^ near  # the cells two steps from the hive
    if _has_holes(near):  # then some of the shore may be a lake's
        shore = flood(shore & -shore, shore)
    empty = wide ^ hive
    return empty ^ slide_region(spread(shore) & empty, empty)


def _holes(hive: Cells, pockets: Cells) -> Cells:
    outside = spread(pockets) & spread(hive)  # far from the hive lies only the middle of a lake
    outside ^= outside & (hive | pockets)
    return pockets ^ flood(spread(outside) & pockets, pockets)


def _has_holes(cells: Cells) -> bool:
    nw, ne, _, _, _, w = sides(cells)
    saddles = cells & w & ne
    peaks = cells ^ (cells & (nw | ne | w))
    return (saddles ^ (saddles & nw)).bit_count() >= peaks.bit_count()
