"""Judging a move: who may make it, then a play, a pass, a swap or the host's word on a play."""

from collections.abc import Container, Iterable, Sequence

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, ngettext, phrase
from qtgames.games.scrabble.rules import takeback
from qtgames.games.scrabble.rules.challenge import CHALLENGE, challenge, let_stand
from qtgames.games.scrabble.rules.ending import moved
from qtgames.games.scrabble.rules.events import Cleared, Declined, Moved, Proposed, ScrabbleEvent
from qtgames.games.scrabble.rules.notation import parse_play
from qtgames.games.scrabble.rules.options import Judge
from qtgames.games.scrabble.rules.racks import read_all, seal, shuffled_bag
from qtgames.games.scrabble.rules.score_sheet import Turn, play_turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import RACK_SIZE, as_tiles, missing, without
from qtgames.games.scrabble.tile_sets import BLANK, LONG_TILES, from_notation, listed, to_notation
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
        return decline(state, state.pending, rest)
    seat = state.seat_of(player.key)
    if seat is None or seat not in state.active:
        raise IllegalMove(_("You are not playing in this game."))
    passing = " ".join(move.lower().split()) in ("pass", PASS_AND_KEEP)
    if state.gone_out is not None and (passing or (verb == "accept" and not state.takeback)):
        return let_stand(state, table, seat)
    if answering:
        return takeback.answer(state, table, seat, verb == "accept")
    if verb == RESIGN and not rest:
        return moved(state, table.vault, Turn(seat, "resign"), None)
    if state.pending:
        raise IllegalMove(_("The host is still judging the last play."))
    if verb == "takeback" and not rest:
        return takeback.ask(state, table, seat)
    if state.sheet_full:
        raise IllegalMove(_("The score sheet is full. The host can end the game."))
    if verb == CHALLENGE and not rest:
        return challenge(state, table, seat)
    if seat != state.turn:
        raise IllegalMove(_("It is not your turn."))
    if state.gone_out is not None:
        text = _("{name} has gone out. Challenge that play, or pass to end the game.")
        raise IllegalMove(text.format(name=state.players[state.gone_out].name))
    if passing:
        return pass_turn(state, table, seat, keep=bool(rest))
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


def most_swappable(state: ScrabbleState) -> int:
    """How many tiles a swap may change now."""
    if state.options.tournament and state.bag_count < RACK_SIZE:
        return 0
    return min(state.bag_count, RACK_SIZE)


def play(
    state: ScrabbleState, table: RefereeContext, seat: int, move: str, judge: Judge
) -> Moved | Proposed:
    draft = parse_play(state.board, move)
    if strange := missing(state.options.tiles.letters * RACK_SIZE, "".join(draft.values()).upper()):
        raise IllegalMove(_("This language has no tile {tile}.").format(tile=listed(strange[0])))
    turn = play_turn(seat, state.board, draft, state.options)
    _check_held(read_all(state, table.vault)[seat], as_tiles(draft.values()), playing=True)
    if judge == "host":
        return Proposed(turn)
    if judge == "dictionary" and (
        bad := unknown_words(turn.words, state.options.words(table.attachments))
    ):
        raise IllegalMove(_not_words(state, bad))
    return accept(state, table, turn)


def _not_words(state: ScrabbleState, bad: Sequence[str]) -> str:
    options = state.options
    for word in bad:
        if listed([word]) in options.forbidden_words:
            return _("The host has forbidden {word}.").format(word=listed([word]))
        if joined := next(iter(set(options.tiles.fold(word)) - set(word)), None):
            text = _("{letters} is one tile, and cannot be made of two.")
            return text.format(letters=LONG_TILES[joined])
    if options.word_list:
        text = ngettext("{words} is not in {list}.", "{words} are not in {list}.", len(bad))
        name = options.word_list_name or phrase(_("the word list"))
        return text.format(words=listed(bad), list=name)
    text = ngettext(
        "{words} is not in the dictionary.", "{words} are not in the dictionary.", len(bad)
    )
    return text.format(words=listed(bad))


def accept(state: ScrabbleState, table: RefereeContext, turn: Turn) -> Moved:
    tiles = as_tiles(turn.draft.values())
    return _exchange(state, table, turn, tiles, RACK_SIZE - state.counts[turn.seat] + len(tiles))


def decline(state: ScrabbleState, turn: Turn, named: Sequence[str]) -> Declined:
    """Naming no word refuses them all."""
    spelt = {state.options.tiles.fold(word): word for word in turn.words}
    written = state.options.tiles.fold(from_notation(" ".join(named))).replace(",", " ").split()
    words = dict.fromkeys([spelt.get(word, word) for word in written] or turn.words)
    if strays := unknown_words(words, turn.words):
        raise IllegalMove(
            _("{word} is not one of this play's words, which are {words}.").format(
                word=listed([strays[0][:20]]), words=listed(turn.words)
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
    named, kinds = from_notation(letters), state.options.tiles.kinds
    tiles = named.upper()
    if not 0 < len(tiles) <= RACK_SIZE or named.strip(kinds + kinds.lower()):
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
    return moved(state, table.vault, turn, seal(table.vault, state, turn.seat, tiles))


def _check_held(rack: str, tiles: str, *, playing: bool) -> None:
    lacking = missing(rack, tiles)
    if playing and BLANK in lacking:
        raise IllegalMove(
            _("Your rack has too few blanks for that. A letter in lower case is a blank.")
        )
    if lacking:
        text = _("Your rack lacks {tiles}.").format(tiles=listed(lacking))
        if long := [t for t in rack if t in LONG_TILES and set(LONG_TILES[t]) & set(lacking)]:
            hint = _("{before} The tile {letters} is written {notation}.")
            text = hint.format(before=text, letters=listed(long[0]), notation=to_notation(long[0]))
        raise IllegalMove(text)
