"""The game in words: the status line, the list of turns and the notices in the chat."""

from collections.abc import Iterator

from qtgames.common.i18n import _, again, ngettext
from qtgames.games.scrabble.rules.options import CHALLENGES, ScrabbleOptions
from qtgames.games.scrabble.rules.score_sheet import DEPARTURES, Turn, TurnKind
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import listed, to_notation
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
    "lost": (_("lost a turn"), _("{name} loses a turn for the challenge.")),
    "overtime": (_("time penalty"), _("{name} loses {points} for going over time.")),
    "flag": (_("lost on time"), _("{name} is ten minutes over time, and out of the game.")),
}
_UPHELD = _("challenged off: {words}"), _("{by} challenged. Not allowed: {words}.")
_STANDS = _("challenged, and stands"), _("{by} challenged {words}, and the play stands.")
_EARNS = _STANDS[0], _("{by} challenged {words}. The play stands, and {name} gains {points}.")


def _phrases(turn: Turn) -> tuple[str, str]:
    if turn.by is None:
        return _PHRASES[turn.kind]
    return _UPHELD if turn.kind == "withdrawn" else _EARNS if turn.points else _STANDS


def _fill(phrase: str, state: ScrabbleState, turn: Turn) -> str:
    return again(phrase).format(
        name=state.players[turn.seat].name,
        by=state.players[turn.by or 0].name,
        play=listed([turn.move, *turn.words[1:]]),
        words=listed(turn.words),
        points=abs(turn.points),
        count=turn.swapped,
        tiles=to_notation(turn.tiles),
    )


def moves(state: ScrabbleState) -> list[MoveLine]:
    return [
        MoveLine(
            number,
            state.players[turn.seat].name,
            _fill(_phrases(turn)[0], state, turn),
            None if turn.kind in DEPARTURES and not turn.points else turn.points,
        )
        for number, turn in enumerate(state.turns, 1)
    ]


def summary(state: ScrabbleState) -> Summary:
    names = [player.name for player in state.players]
    return Summary(
        _status(state),
        last_move=_last_move(state),
        turn=None if state.turn is None else names[state.turn],
        winners=tuple(names[seat] for seat in state.winners),
        scores=dict(zip(names, state.scores, strict=True)),
    )


def _last_move(state: ScrabbleState) -> str | None:
    for turn in reversed(state.turns):
        if turn.by is not None:
            return "challenge"
        if turn.kind in ("play", "pass", "swap", "timeout", "resign"):
            return turn.move or turn.kind.replace("timeout", "pass")
    return None


def _status(state: ScrabbleState) -> str:
    if state.phase is Phase.OVER:
        return _result(state)
    if state.turn is None:
        return _("The host will start the game.")
    name = state.players[state.turn].name
    if state.pending:
        words = listed(state.pending.words)
        return _("The host is judging {words}, played by {name}.").format(words=words, name=name)
    if state.takeback:
        asker = state.players[state.takeback.seat].name
        return _("{name} asks to take back their last turn.").format(name=asker)
    if state.rejection:
        words = listed(state.rejection.words)
        return _("The host declined {words}. {name} plays again.").format(words=words, name=name)
    if state.gone_out is not None and state.open_play:
        text = _("{out} has gone out. {name} may challenge, or pass to end the game.")
        return text.format(out=state.players[state.gone_out].name, name=name)
    if state.played_out:
        return _("No more plays. The host can end the game.")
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
    elif state.ending == "time":
        text = _("{names} wins on time.")
    else:
        text = ngettext(
            "{names} wins with {points} point!", "{names} wins with {points} points!", points
        )
    return text.format(names=names, points=points)


def notices(before: ScrabbleState, after: ScrabbleState) -> Iterator[str]:
    yield from _option_notices(before, after)
    if after.phase is Phase.WAITING:
        if before.phase is not Phase.WAITING and before.options == after.options:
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
    if old.language != new.language:
        yield _("The language is now {language}.").format(language=again(new.tiles.title))
    elif changed := [f"{tile} {n}" for tile, n in new.values.items() if n != old.values[tile]]:
        yield _("Letter values have changed: {values}.").format(values=listed(changed))
    if old.challenge != new.challenge:
        yield _("Challenges have changed. {rule}.").format(rule=again(CHALLENGES[new.challenge]))
    yield from _word_notices(old, new)


def _word_notices(old: ScrabbleOptions, new: ScrabbleOptions) -> Iterator[str]:
    if old.word_list != new.word_list:
        own = _("The table now plays by the word list {name}.").format(name=new.word_list_name)
        yield own if new.word_list else _("The table now plays by the built-in word list.")
    was, now = ({*o.allowed_words, *o.forbidden_words} for o in (old, new))
    for words, text in (
        (set(new.allowed_words) - set(old.allowed_words), _("The host allows {words}.")),
        (set(new.forbidden_words) - set(old.forbidden_words), _("The host forbids {words}.")),
        (was - now, _("The word list decides again on {words}.")),
    ):
        if words:
            yield text.format(words=listed(sorted(words)))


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
        yield _fill(_phrases(turn)[1], after, turn)
    if after.redeals > before.redeals:
        yield _("A rack that nobody here could read was dealt afresh.")
    if after.rejection and after.rejection != before.rejection:
        yield _("The host declined {words}.").format(words=listed(after.rejection.words))
    if after.takeback and not before.takeback:
        yield _status(after)
    if after.ending and not before.ending:
        if after.ending == "stopped":
            yield _("The host stopped the game.")
        elif after.ending == "scoreless":
            yield _("Three rounds went by without a score.")
        yield _result(after)
