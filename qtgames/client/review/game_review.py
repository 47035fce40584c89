"""One game's review, which fills in from the last move to the first.

That order lets a bot carry a forced win back to the move that allowed it.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from qtgames.client.bot_worker import BotSeat, BotWorker, new_bot
from qtgames.common.errors import Refused
from qtgames.common.i18n import _, ngettext
from qtgames.common.loading import BrokenPlugin, load
from qtgames.games.appraisal import VERDICTS, Appraisal, Verdict
from qtgames.games.bot import Bot
from qtgames.games.catalogue import entry, load_game, title

VERDICT_NAMES: dict[Verdict, str] = {
    "best": _("Best"),
    "good": _("Good"),
    "mistake": _("Mistake"),
    "blunder": _("Blunder"),
}


class ReviewedMove(NamedTuple):
    position: int
    """The one that it led to, in ``Game.replay``."""
    player: str
    move: str
    appraisal: Appraisal

    @property
    def caption(self) -> str:
        return self.appraisal.caption or self.move


class PlayerSummary(NamedTuple):
    name: str
    verdicts: dict[Verdict, int]
    costs: dict[str, int]

    @property
    def text(self) -> str:
        best, good, mistakes, blunders = self.verdicts.values()
        counts = (
            ngettext("{count} best", "{count} best", best).format(count=best),
            ngettext("{count} good", "{count} good", good).format(count=good),
            ngettext("{count} mistake", "{count} mistakes", mistakes).format(count=mistakes),
            ngettext("{count} blunder", "{count} blunders", blunders).format(count=blunders),
        )
        costs = (f"{name}: {count}" for name, count in self.costs.items())
        return ". ".join((", ".join(counts), *costs)) + "."


def has_review(game: str) -> bool:
    try:
        bot = load(path) if (path := entry(game).bot) else Bot
    except BrokenPlugin:
        return False
    return getattr(bot, "appraise", Bot.appraise) is not Bot.appraise


class GameReview:
    def __init__(self, game: str, state: Any, engine: str = "") -> None:
        """``engine`` is the command of another program, which then names the best moves."""
        if not has_review(game):
            raise Refused(_("Games of {game} cannot be reviewed.").format(game=title(game)))
        self._rules = load_game(game)
        self._states = self._rules.replay(state)
        self._seat = BotSeat(game, "", "hard", engine)
        self._moves: dict[int, ReviewedMove] = {}
        self.engine = engine
        self.players = [player.name for player in state.players]
        self.total = len(self._states) - 1
        self.done = 0

    @property
    def complete(self) -> bool:
        return self.done == self.total

    @property
    def moves(self) -> list[ReviewedMove]:
        """Those judged so far, in order of play."""
        return [self._moves[position] for position in sorted(self._moves)]

    def at(self, position: int) -> ReviewedMove | None:
        return self._moves.get(position)

    def next_error(self, position: int, player: str = "") -> int | None:
        """Going round from the end to the start. If ``player`` made any, only theirs count."""
        errors = [move for move in self.moves if move.appraisal.is_error]
        places = [move.position for move in errors if move.player == player]
        places = places or [move.position for move in errors]
        return next((place for place in places if place > position), next(iter(places), None))

    def summaries(self) -> list[PlayerSummary]:
        found = []
        for name in self.players:
            own = [move.appraisal for move in self.moves if move.player == name]
            verdicts, costs = Counter(one.verdict for one in own), Counter[str]()
            for appraisal in own:
                costs.update(appraisal.costs)
            found.append(PlayerSummary(name, {one: verdicts[one] for one in VERDICTS}, dict(costs)))
        return found

    def run_here(self) -> None:
        bot = new_bot(self._seat, alone=True)
        try:
            for before, after in self._remaining():
                self._add(bot.appraise(before, after))
        finally:
            bot.close()

    async def run(self, on_progress: Callable[[], object]) -> None:
        """In a worker process. If it is cancelled or fails, the next call goes on from there."""
        worker = BotWorker()
        try:
            for before, after in self._remaining():
                self._add(await worker.appraise(self._seat, before, after))
                on_progress()
        finally:
            await worker.aclose()

    def _remaining(self) -> Iterator[tuple[Any, Any]]:
        for position in range(self.total - self.done, 0, -1):
            yield self._states[position - 1], self._states[position]

    def _add(self, appraisal: Appraisal | None) -> None:
        position = self.total - self.done
        self.done += 1
        if appraisal is not None:
            before, after = map(self._rules.summary, self._states[position - 1 : position + 1])
            move = appraisal.move or after.last_move or ""
            self._moves[position] = ReviewedMove(position, before.turn or "", move, appraisal)
