"""The best way to put a field into pairs, by Edmonds' algorithm as networkx has it."""

from collections.abc import Mapping, Sequence


def cheapest_pairs(costs: Mapping[tuple[int, int], Sequence[int]]) -> list[tuple[int, int]]:
    """As many of the given pairs as can be made at once, each with its lower number first.

    Every pair has several costs, none negative. Their totals are compared in order, so no saving
    in a later cost makes up for an earlier one.
    """
    import networkx  # It takes a third of a second.

    if not costs:
        return []
    field = len({one for pair in costs for one in pair})
    bases = [field * max(column) + 1 for column in zip(*costs.values(), strict=True)]
    graph = networkx.Graph()
    for pair, parts in costs.items():
        weight = 0
        for base, part in zip(bases, parts, strict=True):
            weight = weight * base + (base - part)
        graph.add_edge(*pair, weight=weight)
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(pair), max(pair)) for pair in matching)
