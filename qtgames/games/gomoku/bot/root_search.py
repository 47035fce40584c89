"""One search from a position: how it spends its limit, and what it found."""

from contextlib import suppress
from math import ceil
from random import Random
from typing import NamedTuple

from qtgames.games.gomoku.bot.budget import Budget, BudgetSpent, SearchLimit
from qtgames.games.gomoku.bot.network import THREATENED, Recent
from qtgames.games.gomoku.bot.patterns import bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.search import LOST, NEVER, WON, Edge, Node, Search, offer

_MOST_VISITS = 20_000
"""Keeps a search within about 200 MB."""
_VISITS_AT_ONCE = 50
_WHIM = 0.1
"""The most that chance adds to a move's appeal, so that games differ."""


class Lookahead(NamedTuple):
    """How far ahead a level looks, however much time it has."""

    visits: int = _MOST_VISITS
    fours: int = 14
    threes: int = 10
    attention: float = 1.0
    """The share of the quiet moves that it considers."""


FULL = Lookahead()


class Memory:
    """Carries one player's last search over to their next move. It suits any position."""

    def __init__(self) -> None:
        self.root: Node | None = None

    def recall(self, position: Position, side: int) -> Node | None:
        """The node for this position, if the last search went into it. The rest is let go."""
        root, self.root = self.root, None
        if root is None or root.position.grid is not position.grid or root.side != side:
            return None
        for move in root.edges:
            for reply in move.node.edges:
                if reply.node.position.stones == position.stones and reply.node.edges:
                    return reply.node
        return None


def search_from(
    position: Position,
    side: int,
    limit: SearchLimit,
    rng: Random,
    *,
    recent: Recent = (None, None),
    avoid: int = 0,
    lookahead: Lookahead = FULL,
    memory: Memory | None = None,
    thorough: bool = True,
) -> Node:
    """The root of the search, whose ``line`` is empty only if no move outside ``avoid`` is allowed.

    Unless it is ``thorough``, the search stops as soon as the best move is settled.
    """
    budget = Budget(limit)
    search = Search(budget, lookahead.fours, lookahead.threes)
    known = memory.recall(position, side) if memory else None
    root = Node(position, side, recent)
    _begin(search, root, avoid, lookahead.attention, rng)
    if known and not root.proof and not avoid:
        root = known
    # A win by threes may begin with any move.
    root.attack_at = NEVER if avoid else 0
    visits_before = root.visits
    with suppress(BudgetSpent):
        while root.visits < lookahead.visits and not root.proof and (root.edges or root.untried):
            times = min(_VISITS_AT_ONCE, 1 + root.visits // 8, lookahead.visits - root.visits)
            search.visit(root, times)
            position.grid.trim()
            if not thorough and _is_settled(root, root.visits - visits_before, budget.used()):
                break
    if memory:
        memory.root = root
    return root


def line(node: Node) -> list[int]:
    """The cells of the play that is expected, from the best move on."""
    cells = []
    while edge := max(node.edges, key=_merit, default=None):
        if edge.node.proof == WON and node.untried:
            break
        cells.append(edge.cell)
        node = edge.node
    return [*cells, *node.finish] if not node.untried else [*cells, node.untried[-1][1]]


def is_certain(node: Node, verdicts: dict[Node, bool] | None = None) -> bool:
    """Whether its win or loss was proved against every move, and not only the likely ones."""
    verdicts = {} if verdicts is None else verdicts
    if node not in verdicts:
        proofs = (is_certain(e.node, verdicts) for e in node.edges if e.node.proof == -node.proof)
        if not node.proof or not node.edges:
            verdicts[node] = bool(node.proof)
        else:
            verdicts[node] = any(proofs) if node.proof == WON else node.threatened and all(proofs)
    return verdicts[node]


def _merit(edge: Edge) -> tuple[int, int, float]:
    # If every move loses, the one that took longest to refute: the opponent may not see why.
    return -edge.node.proof, edge.visits, -edge.node.value


def _begin(search: Search, root: Node, avoid: int, attention: float, rng: Random) -> None:
    """Find the root's win by fours, or else give it moves, even if they all lose."""
    position, side = root.position, root.side
    if fives := position.fives(side) & ~avoid:
        root.wins_by((next(bits(fives)),))
        return
    root.guess = root.value = position.value(side)
    choices = []
    with suppress(BudgetSpent):
        win = None if position.fives(side) else search.threats.by_fours(position, side)
        if win and not avoid >> win.line[0] & 1:
            root.wins_by(win.line)
            return
    with suppress(BudgetSpent):
        choices = search.choices(root, avoid)
    forced = position.fives(1 - side)
    if forced & forced - 1 or (root.threatened and not choices):
        root.value = root.proof = LOST
    if not choices:
        choices = position.ranked(side, THREATENED, position.vacant() & ~avoid, root.recent)
    elif not root.threatened:
        choices = rng.sample(choices, ceil(len(choices) * attention))
    offer(root, sorted([(appeal + _WHIM * rng.random(), cell) for appeal, cell in choices])[::-1])


def _is_settled(root: Node, visits: int, used: float) -> bool:
    """Whether the limit leaves too few visits for another move to overtake the favourite."""
    counts = sorted(edge.visits for edge in root.edges if not edge.node.proof)
    if len(counts) + len(root.untried) == 1:
        return True
    return len(counts) > 1 and (counts[-1] - counts[-2]) * used > visits * (1 - used)
