"""The game in words: the status line, the list of turns and the notices in the chat."""

from collections.abc import Iterator

from qtgames.common.i18n import _, ngettext
from qtgames.games.scrabble.rules.score_sheet import DEPARTURES, TAKEN, Turn, TurnKind
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.values import MoveLine, Phase, Summary

# For each kind of turn, its row in the list of turns and its notice.
_PHRASES: dict[TurnKind, tuple[str, str]] = {
    "play": ("{play}", _("{name} played {words} for {points}.")),
    "pass": (_("passed"), _("{name} passed.")),
    "swap": (_("swapped {count}"), _("{name} swapped {count} of their tiles.")),
    "timeout": (_("ran out of time"), _("{name} ran out of time.")),
    "resign": (_("resigned"), _("{name} resigned.")),
    "left": (_("left the game"), _("{name} is out of the game, and their tiles are in the bag.")),
    "leftover": (_("left with {tiles}"), _("{name} was left with {tiles}, and loses {points}.")),
    "out": (_("went out, for {tiles}"), _("{name} went out, and gains {points} for {tiles}.")),
    "withdrawn": (_("withdrew {words}"), _("{name} withdrew {words}.")),
    "challenge": (_("challenge"), _("{name} had {points} adjusted after a challenge.")),
    "overtime": (_("time penalty"), _("{name} loses {points} for going over time.")),
}


def _fill(phrase: str, state: ScrabbleState, turn: Turn) -> str:
    return phrase.format(
        name=state.players[turn.seat].name,
        play=", ".join([turn.move, *turn.words[1:]]),
        words=", ".join(turn.words),
        points=abs(turn.points),
        count=turn.swapped,
        tiles=turn.tiles,
    )


def moves(state: ScrabbleState) -> list[MoveLine]:
    return [
        MoveLine(
            number,
            state.players[turn.seat].name,
            _fill(_PHRASES[turn.kind][0], state, turn),
            None if turn.kind in DEPARTURES else turn.points,
        )
        for number, turn in enumerate(state.turns, 1)
    ]


def summary(state: ScrabbleState) -> Summary:
    names = [player.name for player in state.players]
    last = next((t for t in reversed(state.turns) if t.kind in TAKEN or t.kind == "resign"), None)
    return Summary(
        _status(state),
        last_move=last.move or last.kind.replace("timeout", "pass") if last else None,
        turn=None if state.turn is None else names[state.turn],
        winners=tuple(names[seat] for seat in state.winners),
        scores=dict(zip(names, state.scores, strict=True)),
    )


def _status(state: ScrabbleState) -> str:
    if state.phase is Phase.OVER:
        return _result(state)
    if state.turn is None:
        return _("The host will start the game.")
    name = state.players[state.turn].name
    if state.pending:
        words = ", ".join(state.pending.words)
        return _("The host is judging {words}, played by {name}.").format(words=words, name=name)
    if state.takeback:
        asker = state.players[state.takeback.seat].name
        return _("{name} asks to take back their last turn.").format(name=asker)
    if state.rejection:
        words = ", ".join(state.rejection.words)
        return _("The host declined {words}. {name} plays again.").format(words=words, name=name)
    return _("{name} to play").format(name=name)


def _result(state: ScrabbleState) -> str:
    if not state.winners:
        return _("The game is over, with nobody left in it.")
    names = ", ".join(state.players[seat].name for seat in state.winners)
    points = state.scores[state.winners[0]]
    if len(state.winners) > 1:
        text = ngettext("{names} tie on {points} point.", "{names} tie on {points} points.", points)
    elif state.ending == "resigned":
        text = _("{names} wins by resignation.")
    else:
        text = ngettext(
            "{names} wins with {points} point!", "{names} wins with {points} points!", points
        )
    return text.format(names=names, points=points)


def notices(before: ScrabbleState, after: ScrabbleState) -> Iterator[str]:
    yield from _option_notices(before, after)
    if after.phase is Phase.WAITING:
        if before.phase is not Phase.WAITING:
            yield _("The host cleared the board.")
    elif before.number == after.number and before.phase is not Phase.WAITING:
        yield from _game_notices(before, after)
    elif after.phase is Phase.PLAYING:
        order = ", ".join(after.players[seat].name for seat in after.active)
        yield _("The order of play is {names}.").format(names=order)


def _option_notices(before: ScrabbleState, after: ScrabbleState) -> Iterator[str]:
    old, new = before.options, after.options
    if old.judge != new.judge:
        yield {
            "dictionary": _("The dictionary now judges the words."),
            "host": _("The host now judges the words."),
            "none": _("Any word is now allowed."),
        }[new.judge]
    if old.turn_seconds != new.turn_seconds:
        limited = ngettext(
            "A turn now lasts {count} second.",
            "A turn now lasts {count} seconds.",
            new.turn_seconds,
        ).format(count=new.turn_seconds)
        yield limited if new.turn_seconds else _("Turns now have no time limit.")
    if changed := [f"{tile} {n}" for tile, n in new.values.items() if n != old.values[tile]]:
        yield _("Letter values have changed: {values}.").format(values=", ".join(changed))


def _game_notices(before: ScrabbleState, after: ScrabbleState) -> Iterator[str]:
    shared = 0
    for old, new in zip(before.turns, after.turns, strict=False):
        if (old.seat, old.kind, old.laid) != (new.seat, new.kind, new.laid):
            break
        shared += 1
    if shared < len(before.turns):
        name = before.players[before.turns[shared].seat].name
        yield _("The last turn of {name} was taken back.").format(name=name)
    elif before.takeback and not after.takeback:
        yield _("The takeback was not agreed.")
    for turn in after.turns[shared:]:
        yield _fill(_PHRASES[turn.kind][1], after, turn)
    if after.redeals > before.redeals:
        yield _("A rack that nobody here could read was dealt afresh.")
    if after.rejection and after.rejection != before.rejection:
        yield _("The host declined {words}.").format(words=", ".join(after.rejection.words))
    if after.takeback and not before.takeback:
        yield _status(after)
    if after.ending and not before.ending:
        if after.ending == "stopped":
            yield _("The host stopped the game.")
        elif after.ending == "scoreless":
            yield _("Three rounds went by without a score.")
        yield _result(after)
