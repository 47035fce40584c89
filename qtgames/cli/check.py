"""``qtgames check``: replay records under our rules, and print what comes of them."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import printable
from qtgames.games.catalogue import title
from qtgames.games.record import Record
from qtgames.storage.records import read_game


def run(arguments: Namespace) -> int:
    status = 0
    for file in arguments.files:
        try:
            game, record = read_game(Path(file))
        except BadFile as error:
            status = 1
            if arguments.json:
                print(json.dumps({"file": file, "error": str(error)}))
            else:
                print(printable(f"qtgames: {error}"), file=sys.stderr)
        else:
            print((_as_json if arguments.json else _as_text)(file, game, record))
    return status


def _as_json(file: str, game: str, record: Record) -> str:
    scores = {} if record.scores is None else {"scores": record.scores}
    result = {"moves": record.moves, **scores, "winner": record.winner}
    return json.dumps({"file": file, "game": game, **result, "warnings": record.warnings})


def _as_text(file: str, game: str, record: Record) -> str:
    parts = [title(game), ngettext("{n} move", "{n} moves", record.moves).format(n=record.moves)]
    if record.scores is not None:
        parts.append("-".join(map(str, record.scores)))
    if record.winner is None:
        parts.append(_("no result"))
    elif record.winner == "draw":
        parts.append(_("a draw"))
    else:
        parts.append(_("{name} won").format(name=record.state.players[record.winner].name))
    warnings = ("  " + _("warning: {text}").format(text=warning) for warning in record.warnings)
    return printable("\n".join([f"{file}: {', '.join(parts)}", *warnings]))
