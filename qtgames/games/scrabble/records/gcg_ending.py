"""How the game in a GCG file ended, and whether the file's own totals say the same."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.common.i18n import _, ngettext
from qtgames.games.record import Record
from qtgames.games.scrabble.records.gcg_notes import Notes
from qtgames.games.scrabble.records.gcg_sheet import Seat, Sheet
from qtgames.games.scrabble.rules.replay import result
from qtgames.games.scrabble.rules.score_sheet import TAKEN, Turn
from qtgames.games.scrabble.rules.state import ScrabbleEnding, ScrabbleState
from qtgames.games.scrabble.rules.tiles import worth
from qtgames.games.scrabble.tile_sets import listed
from qtgames.games.text_decoding import plain_name
from qtgames.games.values import Phase, Player


def finished_record(sheet: Sheet, notes: Notes, last_line: int) -> Record:
    ending = notes.ending or _ending(sheet)
    state = ScrabbleState(
        options=sheet.options,
        phase=Phase.OVER if ending else Phase.PLAYING,
        players=_players(sheet.seats),
        turns=tuple(sheet.turns),
        racks=tuple(notes.racks.get(n) for n in range(len(sheet.seats))),
        ending=ending,
        clocks=notes.clocks or UNSET,
    )
    if not (ending or notes.open) and (out := state.gone_out) is not None:
        state, warning = _without_its_last_line(state, out)
        sheet.warn(last_line, warning)
    if difference := _other_winner(state, sheet.seats):
        sheet.warn(last_line, difference)
    comments = {place: "\n".join(lines) for place, lines in notes.comments.items()}
    return result(state)._replace(warnings=tuple(sheet.warnings), notes=comments, title=notes.title)


def _ending(sheet: Sheet) -> ScrabbleEnding | None:
    kinds = [turn.kind for turn in sheet.turns if turn.kind != "overtime"]
    if "out" in kinds or "leftover" in kinds:
        taken = [kind for kind in kinds if kind in TAKEN or kind == "withdrawn"]
        return "out" if "out" in kinds or taken[-1:] == ["play"] else "scoreless"
    alone = len(sheet.playing) == 1 and kinds[-1:] in (["resign"], ["flag"])
    if not sheet.playing or (alone and not sheet.options.endless):
        return "time" if kinds[-1] == "flag" else "resigned"
    return None


def _without_its_last_line(state: ScrabbleState, out: int) -> tuple[ScrabbleState, str]:
    """Conventions differ on the tiles left, so they are counted only if they decide the game."""
    state = replace(state, phase=Phase.OVER, ending="out")
    tiles, name = state.unseen(), state.players[out].name
    points = worth(tiles, state.options.values) * (2 if len(state.active) == 2 else 1)
    counted = replace(state, turns=(*state.turns, Turn(out, "out", points, tiles=tiles)))
    text = _("{name} has gone out, but the last line, for the tiles left, is missing.")
    if counted.winners == state.winners:
        return state, text.format(name=name)
    added = ngettext(
        "{before} They are {tiles}, and decide the game, so {points} point was added.",
        "{before} They are {tiles}, and decide the game, so {points} points were added.",
        points,
    )
    return counted, added.format(before=text.format(name=name), tiles=listed(tiles), points=points)


def _other_winner(state: ScrabbleState, seats: Sequence[Seat]) -> str | None:
    totals = {seat: state.scores[seat] + seats[seat].drift for seat in state.active}
    theirs = tuple(seat for seat, total in totals.items() if total == max(totals.values()))
    if state.ending is None or theirs == state.winners:
        return None

    def outcome(winners: Sequence[int]) -> str:
        names = ", ".join(state.players[seat].name for seat in winners)
        return (_("{names} wins") if len(winners) == 1 else _("{names} tie")).format(names=names)

    text = _("The winner differs from the file's: by its totals {theirs}, but rescored {ours}.")
    return text.format(theirs=outcome(theirs), ours=outcome(state.winners))


def _players(seats: Sequence[Seat]) -> tuple[Player, ...]:
    """Scores are listed by name, so no two may share one."""
    names: list[str] = []
    for number, seat in enumerate(seats, 1):
        name = plain_name(seat.name) or str(_("Player {number}").format(number=number))
        stem, copy = name[:24], 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
    return tuple(Player(f"player{number}", name) for number, name in enumerate(names, 1))
