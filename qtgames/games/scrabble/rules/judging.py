"""Judging a move: who may make it, then a play, a pass, a swap or the host's word on a play."""

from collections.abc import Container, Iterable, Sequence

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, ngettext
from qtgames.games.scrabble.rules import takeback
from qtgames.games.scrabble.rules.ending import moved
from qtgames.games.scrabble.rules.events import Cleared, Declined, Moved, Proposed, ScrabbleEvent
from qtgames.games.scrabble.rules.notation import parse_play
from qtgames.games.scrabble.rules.options import Judge
from qtgames.games.scrabble.rules.racks import read_all, seal, shuffled_bag
from qtgames.games.scrabble.rules.score_sheet import Turn, play_turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import BLANK, KINDS, RACK_SIZE, as_tiles, missing, without
from qtgames.games.scrabble.words.dictionary import dictionary
from qtgames.games.values import RESIGN, Phase, Player, RefereeContext

PASS_AND_KEEP = "pass keep"


def judge_move(
    state: ScrabbleState, table: RefereeContext, player: Player, move: str
) -> ScrabbleEvent:
    first, *rest = move.split() or [""]
    verb = first.lower()
    if verb == "clear" and not rest:
        if player.key != table.host:
            raise IllegalMove(_("Only the host can clear the board."))
        if state.phase is Phase.PLAYING:
            raise IllegalMove(_("The board can be cleared once the game is over."))
        return Cleared()
    if state.phase is Phase.WAITING:
        raise IllegalMove(_("The host has not started the game yet."))
    if state.phase is Phase.OVER:
        raise IllegalMove(_("The game is over."))
    answering = verb == "decline" or (verb == "accept" and not rest)
    if state.pending and answering:
        if player.key != table.host:
            raise IllegalMove(_("Only the host judges the words."))
        if verb == "accept":
            return accept(state, table, state.pending)
        return decline(state.pending, rest)
    seat = state.seat_of(player.key)
    if seat is None or seat not in state.active:
        raise IllegalMove(_("You are not playing in this game."))
    if answering:
        return takeback.answer(state, table, seat, verb == "accept")
    if verb == RESIGN and not rest:
        return moved(state, table.vault, Turn(seat, "resign"), None)
    if state.pending:
        raise IllegalMove(_("The host is still judging the last play."))
    if verb == "takeback" and not rest:
        return takeback.ask(state, table, seat)
    if seat != state.turn:
        raise IllegalMove(_("It is not your turn."))
    if verb == "pass" and not rest:
        return pass_turn(state, table, seat)
    if " ".join(move.lower().split()) == PASS_AND_KEEP:
        return pass_turn(state, table, seat, keep=True)
    if verb == "swap":
        return swap(state, table, seat, "".join(rest))
    if verb == "accept" and state.options.judge == "host" and len(state.active) == 1:
        if player.key != table.host:
            raise IllegalMove(_("Only the host judges the words."))
        # A host who plays alone vouches for a play that their own word list allows.
        return play(state, table, seat, " ".join(rest), "none")
    return play(state, table, seat, move, state.judge)


def unknown_words(words: Iterable[str], known: Container[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word not in known]


def verdict(state: ScrabbleState, words: Container[str]) -> str | None:
    """The move with which a host who goes by these words, in capitals, answers a pending play."""
    if state.pending is None:
        return None
    bad = unknown_words(state.pending.words, words)
    return " ".join(["decline", *bad]) if bad else "accept"


def most_swappable(state: ScrabbleState) -> int:
    """How many tiles a swap may change now."""
    if state.options.tournament and state.bag_count < RACK_SIZE:
        return 0
    return min(state.bag_count, RACK_SIZE)


def play(
    state: ScrabbleState, table: RefereeContext, seat: int, move: str, judge: Judge
) -> Moved | Proposed:
    turn = play_turn(seat, state.board, parse_play(state.board, move), state.options.values)
    _check_held(read_all(state, table.vault)[seat], as_tiles(turn.draft.values()), playing=True)
    if judge == "host":
        return Proposed(turn)
    if judge == "dictionary" and (bad := unknown_words(turn.words, dictionary())):
        raise IllegalMove(
            ngettext(
                "{words} is not in the dictionary.", "{words} are not in the dictionary.", len(bad)
            ).format(words=", ".join(bad))
        )
    return accept(state, table, turn)


def accept(state: ScrabbleState, table: RefereeContext, turn: Turn) -> Moved:
    tiles = as_tiles(turn.draft.values())
    return _exchange(state, table, turn, tiles, RACK_SIZE - state.counts[turn.seat] + len(tiles))


def decline(turn: Turn, named: Sequence[str]) -> Declined:
    """Naming no word refuses them all."""
    words = dict.fromkeys(" ".join(named).upper().replace(",", " ").split() or turn.words)
    if strays := unknown_words(words, turn.words):
        raise IllegalMove(
            _("{word} is not one of this play's words, which are {words}.").format(
                word=strays[0][:20], words=", ".join(turn.words)
            )
        )
    return Declined(tuple(words))


def changed_by_pass(state: ScrabbleState, held: int) -> int:
    """How many tiles a pass changes, of a rack that holds this many."""
    return 0 if state.options.tournament else min(held, state.bag_count)


def pass_turn(
    state: ScrabbleState, table: RefereeContext, seat: int, *, keep: bool = False
) -> Moved:
    rack = read_all(state, table.vault)[seat]
    count = 0 if keep else changed_by_pass(state, len(rack))
    tiles = "".join(table.rng.sample(rack, count))
    return _exchange(state, table, Turn(seat, "pass", swapped=count), tiles, count)


def swap(state: ScrabbleState, table: RefereeContext, seat: int, letters: str) -> Moved:
    tiles = letters.upper()
    if not (0 < len(tiles) <= RACK_SIZE and letters.isascii() and set(tiles) <= set(KINDS)):
        raise IllegalMove(_("Name one to seven tiles, as in “swap ABC”. A blank is “?”."))
    if len(tiles) > most_swappable(state):
        reason = (
            _("A swap needs seven tiles in the bag, which holds {count}.")
            if state.options.tournament
            else _("You cannot swap more tiles than the bag holds, which is {count}.")
        )
        raise IllegalMove(reason.format(count=state.bag_count))
    return _exchange(state, table, Turn(seat, "swap", swapped=len(tiles)), tiles, len(tiles))


def _exchange(
    state: ScrabbleState, table: RefereeContext, turn: Turn, given: str, wanted: int
) -> Moved:
    """Take tiles off the rack and draw others. Those given up are not in the bag for the draw."""
    racks = read_all(state, table.vault)
    _check_held(racks[turn.seat], given, playing=False)
    tiles = without(racks[turn.seat], given) + shuffled_bag(state, racks, table.rng)[:wanted]
    return moved(state, table.vault, turn, seal(table.vault, state.players[turn.seat], tiles))


def _check_held(rack: str, tiles: str, *, playing: bool) -> None:
    lacking = missing(rack, tiles)
    if playing and BLANK in lacking:
        raise IllegalMove(
            _("Your rack has too few blanks for that. A letter in lower case is a blank.")
        )
    if lacking:
        raise IllegalMove(_("Your rack lacks {tiles}.").format(tiles=", ".join(lacking)))
