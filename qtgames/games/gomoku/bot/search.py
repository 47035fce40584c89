"""A best-first search (PUCT) that grows a graph of positions, one for each visit.

Each visit goes down the moves that look best or have been tried least, for how much the network
likes them. A position's value is the mean of what was found below it. Wins and losses are proved
as well, and passed upwards: every position is searched for a win by fours, and now and then, the
harder the more it is visited, for one by threes.
"""

from math import exp, sqrt

from qtgames.games.gomoku.bot.budget import Budget
from qtgames.games.gomoku.bot.network import AHEAD, BEHIND, THREATENED, Recent
from qtgames.games.gomoku.bot.patterns import FOUR, bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.threats import Threats
from qtgames.games.gomoku.bot.threes import Threes

WON, UNKNOWN, LOST = 1, 0, -1
NEVER = 1 << 29

WIDTH = 20
CURIOSITY = 1.0
"""How much a move's prior counts, against what has been found after it."""
TEMPERATURE = 1.6
"""Flattens the priors, since the move that wins is often one that the network thinks little of."""
DOUBT = 0.06
"""A move that has not been tried is taken to be this much worse than those that have."""
REFUTED_WEIGHT = 0.3
"""A move that is proved to lose still counts in the mean: where one fails, others often do."""
FOCUS = 0.2
"""How far a value is moved from the mean of the moves towards the best of them."""
LEAST_EFFORT = 4
EFFORT = (3, 4, 1.5, 1.5, 0.7)
"""The positions that a search for a win by threes may take: at first, and then for each visit, by
the distance from the root. What matters most is that the move about to be played is safe."""


class Edge:
    __slots__ = ("cell", "node", "prior", "visits")

    def __init__(self, cell: int, prior: float, node: "Node") -> None:
        self.cell, self.prior, self.node, self.visits = cell, prior, node, 1


class Node:
    """A position and the side to move. Values are for that side, from -1 to 1."""

    __slots__ = (
        "attack_at", "edges", "finish", "guess", "mass", "next", "position", "proof", "recent",
        "side", "threatened", "untried", "value", "visits",
    )  # fmt: skip

    mass: float
    """The sum of the priors of the moves that have not been refuted."""
    next: Edge | None
    """Where the next visit goes, or None for an untried move."""

    def __init__(self, position: Position, side: int, recent: Recent) -> None:
        self.position, self.side, self.recent = position, side, recent
        self.proof = UNKNOWN
        self.guess = self.value = 0.0
        self.visits = 0
        """0 until it has been offered its moves."""
        self.attack_at = 0
        """The visits at which it is next searched for a win by threes."""
        self.threatened = False
        """Whether the moves that it was not offered are sure to lose."""
        self.edges: list[Edge] = []
        self.untried: list[tuple[float, int]] = []
        """Priors and cells, the best last."""
        self.finish: tuple[int, ...] = ()
        """The rest of the game, if threats alone decide it."""

    def wins_by(self, cells: tuple[int, ...]) -> None:
        self.value = self.proof = WON
        self.finish, self.edges, self.untried = cells, [], []


class Search:
    def __init__(self, budget: Budget, longest_fours: int, deepest_threes: int) -> None:
        self._budget = budget
        self.threats = Threats(budget, longest_fours)
        self._threes = Threes(budget, self.threats, deepest_threes)
        self._nodes: dict[int, Node] = {}

    def choices(self, node: Node, avoid: int = 0) -> list[tuple[float, int]]:
        """The moves that deserve a look, best first, each after its appeal."""
        position, side = node.position, node.side
        if not (zone := position.fives(1 - side)):
            if (defences := self.threats.defences(position, side)) is None:
                mood = AHEAD if node.guess >= 0 else BEHIND
                return position.ranked(side, mood, position.nearby() & ~avoid, node.recent)[:WIDTH]
            zone = defences | position.making(side, FOUR)
        node.threatened = True
        return position.ranked(side, THREATENED, zone & ~avoid, node.recent)

    def visit(self, node: Node, times: int, depth: int = 0) -> None:
        if node.proof:
            return
        if node.visits >= node.attack_at:
            node.attack_at = 3 * node.visits + 4
            effort = LEAST_EFFORT + int(EFFORT[min(depth, len(EFFORT) - 1)] * node.visits)
            if win := self._threes.win(node.position, node.side, effort):
                node.wins_by(win)
                return
        if not node.visits:
            offer(node, self.choices(node))
        if not node.edges and not node.untried:
            # Nobody can move here, but the visit must count, or the search would never end.
            self._budget.spend()
            return
        while times > 0 and not node.proof:
            if (edge := node.next) is None:
                prior, cell = node.untried[-1]
                after = node.position.play(node.side, cell)
                child = self._nodes.get(after.stones) or self._leaf(
                    after, 1 - node.side, (cell, node.recent[0])
                )
                node.untried.pop()
                node.edges.append(Edge(cell, prior, child))
                batch = 1
            else:
                # One more visit hardly changes the choice of a move that has had many.
                batch = min(times, 1 + edge.visits // 8)
                self.visit(edge.node, batch, depth + 1)
                edge.visits += batch
            node.visits += batch
            times -= batch
            _update(node)

    def _leaf(self, position: Position, side: int, recent: Recent) -> Node:
        """The side to move has no five to make."""
        self._budget.spend()
        node = Node(position, side, recent)
        forced = position.fives(1 - side)
        if forced and (forced & forced - 1 or not position.allowed(side, forced)):
            node.value = node.proof = LOST
            node.finish = tuple(bits(forced))[:2] if forced & forced - 1 else ()
        elif win := self.threats.by_fours(position, side):
            node.wins_by(win.line)
        elif forced:
            node.threatened, node.attack_at = True, NEVER
            offer(node, [(0.0, forced.bit_length() - 1)])
            self.visit(node, 1)
        else:
            node.guess = node.value = position.value(side)
        self._nodes[position.stones] = node
        return node


def offer(node: Node, choices: list[tuple[float, int]]) -> None:
    """Give the node its moves."""
    node.visits, node.next = 1, None
    if choices:
        top = choices[0][0]
        node.untried = [(exp((appeal - top) / TEMPERATURE), cell) for appeal, cell in choices[::-1]]
        node.mass = sum([prior for prior, _cell in node.untried])
    else:
        node.value = node.proof = LOST if node.threatened else UNKNOWN


def _update(node: Node) -> None:
    """Take in what its moves are now worth, and choose among them for the next visit."""
    edges, untried = node.edges, node.untried
    weight = 1.0 if untried or len(edges) > 1 else 0.0
    total = weight * node.guess
    urge = CURIOSITY * sqrt(node.visits) / node.mass
    best = top = -9.0
    chosen = None
    for edge in edges:
        child, visits = edge.node, edge.visits
        if not child.proof:
            worth = -child.value
            total += visits * worth
            weight += visits
            if worth > top:
                top = worth
            if (promise := worth + urge * edge.prior / (1 + visits)) > best:
                best, chosen = promise, edge
        elif child.proof == LOST:
            node.value = node.proof = WON
            return
        elif edge.prior:
            # Its prior passes to the other moves, so their reckoning begins again.
            node.mass, edge.prior = max(node.mass - edge.prior, 1e-12), 0.0
            _update(node)
            return
        else:
            total -= visits * REFUTED_WEIGHT
            weight += visits * REFUTED_WEIGHT
    if chosen is None and not untried:
        node.value = node.proof = LOST
        return
    value = total / weight
    node.value = value = value + FOCUS * (top - value) if top > value else value
    node.next = None if untried and value - DOUBT + urge * untried[-1][0] > best else chosen
