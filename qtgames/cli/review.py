"""``qtgames review``: judge every move of a saved game or a record."""

import json
from argparse import Namespace
from pathlib import Path

from qtgames.client.review.fair_play import require_fair
from qtgames.client.review.game_review import VERDICT_NAMES, GameReview, ReviewedMove
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import printable
from qtgames.games.catalogue import entry
from qtgames.storage.records import read_game
from qtgames.storage.settings import load_settings


def run(arguments: Namespace) -> int:
    game, record = read_game(Path(arguments.file))
    require_fair(game, record.state)
    review = GameReview(game, record.state, _engine(game, arguments.engine))
    review.run_here()
    if arguments.json:
        about = {"file": arguments.file, "game": game, "warnings": record.warnings}
        print(json.dumps(about | _as_json(review)))
        return 0
    lines = [_("warning: {text}").format(text=warning) for warning in record.warnings]
    lines += (_as_text(number, move) for number, move in enumerate(review.moves, 1))
    lines += ["", *(f"{one.name}: {one.text}" for one in review.summaries())]
    print("\n".join(map(printable, lines)))
    return 0


def _engine(game: str, name: str | None) -> str:
    if name is None:
        return ""
    engines = load_settings().engines if entry(game).engine_bot else {}
    if name not in engines:
        text = _("Preferences has no engine called “{name}” for this game. It has: {known}.")
        raise Refused(text.format(name=name, known=", ".join(engines) or _("none")))
    return engines[name]


def _as_json(review: GameReview) -> dict[str, object]:
    moves = [
        {"number": number, "player": player, "move": move}
        | {key: getattr(appraisal, key) for key in ("best", "verdict", "reason", "standing")}
        | {"line": appraisal.line, "punishment": appraisal.punishment}
        for number, (_position, player, move, appraisal) in enumerate(review.moves, 1)
    ]
    players = [{"name": one.name, **one.verdicts, "costs": one.costs} for one in review.summaries()]
    return {"moves": moves, "players": players}


def _as_text(number: int, move: ReviewedMove) -> str:
    appraisal = move.appraisal
    verdict = VERDICT_NAMES[appraisal.verdict] if appraisal.verdict else ""
    reason = appraisal.reason if appraisal.verdict not in ("best", "good") else ""
    return f"{number:3}  {move.player:12}  {move.caption:16}  {verdict:8} {reason}".rstrip()
