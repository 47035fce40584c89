"""``qtgames tournament``: a tournament among programs, with no window."""

import asyncio
import json
import re
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Iterator
from contextlib import aclosing
from pathlib import Path

from qtgames.cli.running import run_until_stopped
from qtgames.client.tournament_texts import fault_heading
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.names import printable, unused_name
from qtgames.games.catalogue import title
from qtgames.hosting.programs.local_tournament import LocalTournament, PlayedGame
from qtgames.hosting.programs.program import Program
from qtgames.hosting.tournament_files import make_folder, write_game, write_sheets
from qtgames.storage.files import write_file
from qtgames.tournament import changes, sheets, wording
from qtgames.tournament.standings import standings, tie_breaks
from qtgames.tournament.state import Slot, Tournament
from qtgames.transports.address import parse_address
from qtgames.transports.tournaments import FaultReport

_INTERRUPTED = 130
_LAST_LINES = 10
"""Of the transcript of each program's first fault, which are shown with the progress."""


def run(arguments: Namespace) -> int:
    return run_until_stopped(_run(arguments), arguments.verbose)


async def _run(arguments: Namespace) -> int:
    tournament = changes.new_tournament(
        title(arguments.game),
        arguments.game,
        {name: _option_value(text) for name, text in arguments.option},
        system="double-round-robin" if arguments.swiss is None else "swiss",
        swiss_rounds=arguments.swiss or 0,
    )
    local = LocalTournament(tournament, arguments.move_seconds)
    report = _Report(local, arguments)
    try:
        async with aclosing(local):
            await local.enter(list(_entrants(arguments)))
            report.begin()
            await local.run(report.add)
    except asyncio.CancelledError:
        if not local.tournament.rounds:
            return _INTERRUPTED
        _say(_("Stopped. The standings are those of the games that were finished."))
    report.end()
    return 0 if local.tournament.finished else _INTERRUPTED


def _option_value(text: str) -> object:
    try:
        return json.loads({"yes": "true", "no": "false"}.get(text.lower(), text.lower()))
    except ValueError:
        return text


def _entrants(arguments: Namespace) -> Iterator[tuple[str, Program]]:
    given, base = arguments.entrants or (), arguments.count_from
    taken = [name for _kind, name, _value in given]
    for kind, name, value in given:
        if kind == "bot":
            taken.append(unused_name(value, taken))
            yield taken[-1], Program(kind, level=value)
        elif kind == "caller" and value.isascii() and value.isdigit():
            yield name, Program(kind, port=int(value), base=base)
        elif kind == "server" and re.fullmatch(r"[\w.:\[\]-]+:[0-9]+", value):
            address = parse_address(f"ttt://{value}")
            yield name, Program(kind, host=address.host, port=address.port or 0)
        else:
            yield name, Program(kind, command=value, base=base)


class _Report:
    """The files are kept up to date, so that they hold every finished game whatever happens."""

    def __init__(self, local: LocalTournament, arguments: Namespace) -> None:
        self._local, self._json = local, arguments.json
        self._csv = Path(arguments.csv) if arguments.csv else None
        self._records = Path(arguments.records) if arguments.records else None
        self._faults: dict[Slot, tuple[FaultReport, ...]] = {}
        self._faulty: set[str] = set()

    def begin(self) -> None:
        """A file that cannot be written is found out now, and not after an hour's play."""
        if self._records is not None:
            make_folder(self._records)
        self._write_sheets()
        for entrant in self._local.tournament.entrants:
            program = self._local.programs[entrant.name]
            if program.kind == "caller" and program.is_remote:
                text = _("{name} is to call port {port} of this computer, once for each game.")
                _say(text.format(name=entrant.name, port=program.port))
            if program.opens:
                text = _("{name} always opens, so it has the first move wherever it can.")
                _say(text.format(name=entrant.name))
            elif program.opens is False:
                text = _("{name} never opens, so it has the second move wherever it can.")
                _say(text.format(name=entrant.name))

    def add(self, played: PlayedGame) -> None:
        tournament, self._faults[played.slot] = self._local.tournament, played.faults
        pairing, field = tournament.pairing(played.slot), len(tournament.entrants)
        assert pairing is not None
        total = changes.round_count(tournament) * (field // 2)
        count = f"[{len(self._faults)}/{total}]"
        _say(f"{count} {pairing.first}  {wording.score_text(pairing)}  {pairing.second}")
        for fault in played.faults:
            lines = [] if fault.name in self._faulty else fault.transcript.splitlines()[1:-1]
            self._faulty.add(fault.name)
            _say("\n".join(f"    {line}" for line in (fault_heading(fault), *lines[-_LAST_LINES:])))
        try:
            if self._records is not None:
                write_game(self._records, played.slot, played.copy, played.faults)
            self._write_sheets()
        except BadFile as error:
            _say(_("qtgames: warning: {text}").format(text=error))

    def end(self) -> None:
        tournament = self._local.tournament
        if self._json:
            print(json.dumps(self._as_json(tournament)))
        else:
            print(printable(_as_text(sheets.standings_sheet(tournament))))
        if self._faulty and not (self._json or self._records):
            _say(_("With --records DIR, the whole transcript of each fault is kept."))
        self._write_sheets()

    def _write_sheets(self) -> None:
        if self._records is not None:
            write_sheets(self._records, self._local.tournament)
        if self._csv is not None:
            write_file(self._csv, sheets.standings_csv(self._local.tournament))

    def _as_json(self, tournament: Tournament) -> dict[str, object]:
        counts = "played", "points", "wins", "draws", "losses"
        keys = "place", "name", *counts, *tie_breaks(tournament.system)
        games = [
            {"round": slot.round, "table": slot.table}
            | {"first": pairing.first, "second": pairing.second, "winner": pairing.result.winner}
            | {"faults": [_fault_as_json(fault) for fault in self._faults[slot]]}
            for slot, pairing in tournament.pairings()
            if pairing.result and slot in self._faults
        ]
        rows = [{key: getattr(row, key) for key in keys} for row in standings(tournament)]
        about = {"game": tournament.game, "finished": tournament.finished}
        return about | {"standings": rows, "games": games}


def _fault_as_json(fault: FaultReport) -> dict[str, str]:
    return {"name": fault.name, "cause": fault.worded_cause, "transcript": fault.transcript}


def _as_text(sheet: sheets.Sheet) -> str:
    """Names are set to the left, and numbers to the right."""
    rows = [sheet.headings, *(tuple(cell.text for cell in row) for row in sheet.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(text: str, column: int) -> str:
        gap = " " * (widths[column] - _width(text))
        return text + gap if column == 1 else gap + text

    return "\n".join("  ".join(map(padded, row, range(len(widths)))) for row in rows)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
