"""Reading a GCG file, by replaying it with each tile set that it may be in until one fits."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from qtgames.common.errors import BadFile, IllegalMove
from qtgames.common.i18n import _
from qtgames.games.record import Record, at_line, broken
from qtgames.games.scrabble.records.gcg_ending import finished_record
from qtgames.games.scrabble.records.gcg_notes import Notes
from qtgames.games.scrabble.records.gcg_sheet import NoSuchTile, Seat, Sheet
from qtgames.games.scrabble.records.gcg_syntax import (
    GcgEvent,
    GcgLine,
    Pragma,
    declared_encoding,
    parse,
    too_long,
)
from qtgames.games.scrabble.records.gcg_tiles import Alphabet, alphabets
from qtgames.games.scrabble.rules.options import MOST_PLAYERS
from qtgames.games.scrabble.rules.score_sheet import MOST_TURNS
from qtgames.games.text_decoding import is_unicode

_PLAYER = re.compile(rf"player([1-{MOST_PLAYERS}])")
_POLISH_ENCODINGS = ("cp1250", "iso8859-2")
"""The letters of the other sets are all in Windows-1252, which is tried first."""
_CONVINCING_PLAYS = 3


class _Replay(NamedTuple):
    sheet: Sheet
    notes: Notes

    @property
    def misfits(self) -> int:
        return self.sheet.misscored + self.sheet.foreign_racks


class _Failure(NamedTuple):
    line: int
    error: IllegalMove


def read(data: bytes) -> Record:
    label = declared_encoding(data)
    try:
        return _read(list(parse(data, label or "cp1252")))
    except BadFile:
        for encoding in () if label or is_unicode(data) else _POLISH_ENCODINGS:
            with suppress(BadFile):
                return _read(list(parse(data, encoding)))
        raise


def _read(lines: Sequence[GcgLine]) -> Record:
    choices = alphabets(lines)
    named = len({alphabet.tiles for alphabet in choices}) == 1
    replays = []
    failures: list[_Failure] = []
    for alphabet in choices:
        # A play that cannot lie there can only be mended by taking two letters for one tile.
        misplaced = any(not isinstance(failure.error, NoSuchTile) for failure in failures)
        if misplaced and not alphabet.bare:
            continue
        if isinstance(outcome := _replay(lines, alphabet), _Failure):
            failures.append(outcome)
            continue
        replays.append(outcome)
        if not outcome.misfits:
            break
    if not replays:
        raise _refusal(failures, named=named)
    events = [line for line in lines if isinstance(line, GcgEvent)]
    plays = [event for event in events if event.kind == "play"]
    chosen, doubt = _best_fit(replays, len(plays))
    if doubt and not named:
        chosen.sheet.warnings.insert(0, at_line(plays[0].line, doubt))
    return finished_record(chosen.sheet, chosen.notes, (events or lines)[-1].line)


def _replay(lines: Sequence[GcgLine], alphabet: Alphabet) -> _Replay | _Failure:
    sheet = Sheet(_seats(lines), alphabet)
    notes = Notes(sheet)
    for line in lines:
        try:
            if isinstance(line, GcgEvent):
                sheet.enter(line)
            else:
                notes.enter(line)
        except IllegalMove as error:
            return _Failure(line.line, error)
        if len(sheet.turns) >= MOST_TURNS:  # The ending may add one.
            raise too_long(line.line)
    return _Replay(sheet, notes)


def _refusal(failures: Sequence[_Failure], *, named: bool) -> BadFile:
    """The set that got furthest has the truest complaint."""
    line, error = max(failures, key=lambda one: (one.line, not isinstance(one.error, NoSuchTile)))
    if named or not isinstance(error, NoSuchTile):
        return broken(line, str(error))
    text = _("{cause} None of the tile sets that qtgames has can spell this game.")
    return broken(line, text.format(cause=error))


def _best_fit(replays: Sequence[_Replay], plays: int) -> tuple[_Replay, str | None]:
    """The likeliest set stands, unless another explains nearly every score and it does not."""
    first, best = replays[0], min(replays, key=lambda replay: replay.misfits)
    by_letters = best.sheet.foreign_racks < first.sheet.foreign_racks
    respelt = best.sheet.alphabet.tiles is first.sheet.alphabet.tiles
    # One play that is added up wrongly will often fit some other language.
    if 4 * best.sheet.misscored > plays or not (plays > 1 or by_letters or respelt):
        best = first
    if 2 * best.sheet.misscored > plays >= 2 * _CONVINCING_PLAYS:
        text = _("The scores fit no tile set that qtgames has. {language} tiles were used.")
    elif by_letters or respelt or not 0 < first.misfits - best.misfits < _CONVINCING_PLAYS:
        return best, None
    else:
        text = _("The file does not name its tile set. Its scores fit {language}, which was used.")
    return best, text.format(language=best.sheet.alphabet.tiles.title)


def _seats(lines: Sequence[GcgLine]) -> list[Seat]:
    """The players that the file declares, or if it declares too few, those who move."""
    declared = {}
    for line in lines:
        if isinstance(line, Pragma) and (match := _PLAYER.fullmatch(line.name)):
            nick, _space, name = line.text.partition(" ")
            if nick:
                declared[int(match[1])] = Seat(nick, name or nick)
    for line in lines:
        nicks = [seat.nick.casefold() for seat in declared.values()]
        if isinstance(line, GcgEvent) and len(nicks) < 2 and line.nick.casefold() not in nicks:
            declared[2 if 1 in declared else 1] = Seat(line.nick, line.nick)
    if not declared:
        raise BadFile(_("This is not a GCG record: it has no players and no moves."))
    return [declared[number] for number in sorted(declared)]
