"""All that can happen to a tournament. Each function returns a new one, or raises ``Refused``."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import player_name, tournament_name
from qtgames.games.base import AnyGame
from qtgames.games.catalogue import all_games, load_game, title
from qtgames.games.options import as_sent, changed_options, default_options
from qtgames.games.values import Options, Pace
from qtgames.tournament import round_robin, swiss
from qtgames.tournament.state import (
    MOST_ENTRANTS,
    MOST_IN_ROUND_ROBIN,
    MOST_SWISS_ROUNDS,
    Entrant,
    Pairing,
    Result,
    Slot,
    System,
    Tournament,
    Winner,
    loss_for,
)


def tournament_games() -> list[str]:
    return [game for game in all_games() if load_game(game).pace is Pace.TURNS]


def new_tournament(
    name: str,
    game: str,
    options: Mapping[str, Any] | None = None,
    *,
    system: System = "swiss",
    swiss_rounds: int = 0,
) -> Tournament:
    rules = load_game(game)
    if rules.pace is not Pace.TURNS:
        sentence = _("{game} is not played in turns, so it cannot have a tournament.")
        raise Refused(sentence.format(game=title(game)))
    if not 0 <= swiss_rounds <= MOST_SWISS_ROUNDS:
        sentence = _("A Swiss tournament can have at most {most} rounds.")
        raise Refused(sentence.format(most=MOST_SWISS_ROUNDS))
    chosen = changed_options(default_options(rules), options or {})
    _check_for_two(rules, chosen)
    return Tournament(
        name=tournament_name(name),
        game=game,
        options=as_sent(chosen),
        system=system,
        swiss_rounds=swiss_rounds if system == "swiss" else 0,
    )


def _check_for_two(game: AnyGame, options: Options) -> None:
    state = game.setup(options, Random(0))
    if game.capacity(state) == 1:
        raise Refused(_("A tournament's games need two seats."))
    if getattr(options, "judge", None) == "host":
        raise Refused(_("A tournament's tables have no host. Let the dictionary judge the words."))
    if game.ends_only_when_stopped(state):
        raise Refused(_("With those options a game never ends, so nobody could win it."))


def game_options(tournament: Tournament) -> Options:
    return changed_options(default_options(load_game(tournament.game)), tournament.options)


def enter(tournament: Tournament, entrant: Entrant) -> Tournament:
    """A latecomer starts with no points, and is paired from the next round."""
    name, author = player_name(entrant.name), entrant.author and player_name(entrant.author)
    _check_open(tournament)
    if taken := tournament.entrant(name):
        sentence = _("Someone has already entered as {name}. Choose another name.")
        raise Refused(sentence.format(name=taken.name))
    most = MOST_ENTRANTS if tournament.system == "swiss" else MOST_IN_ROUND_ROBIN
    if len(tournament.entrants) >= most:
        sentence = ngettext(
            "This tournament is full: it can have {most} entrant.",
            "This tournament is full: it can have {most} entrants.",
            most,
        )
        raise Refused(sentence.format(most=most))
    entrant = replace(entrant, name=name, author=author, missed=len(tournament.rounds))
    return replace(tournament, entrants=(*tournament.entrants, entrant))


def withdraw(tournament: Tournament, name: str) -> Tournament:
    """They lose a game that is under way, and keep their results. With none, they vanish."""
    entrant = _find(tournament, name)
    if not any(entrant.name in pairing.names for _slot, pairing in tournament.pairings()):
        others = tuple(one for one in tournament.entrants if one is not entrant)
        return replace(tournament, entrants=others)
    for slot, pairing in tournament.unplayed().items():
        if entrant.name in pairing.names:
            side = pairing.names.index(entrant.name)
            tournament = record(tournament, slot, loss_for(side, "withdrawn"))
    return _with_entrant(tournament, replace(entrant, withdrawn=True))


def reinstate(tournament: Tournament, name: str) -> Tournament:
    _check_open(tournament)
    return _with_entrant(tournament, replace(_find(tournament, name), withdrawn=False))


def pair_round(tournament: Tournament) -> Tournament:
    """With one more round, or else closed, if none can be made. It is closed with its last round.

    A round robin does not depend on results, so its rounds can be paired ahead of play.
    """
    _check_open(tournament)
    if not tournament.rounds and len(tournament.active) < 2:
        raise Refused(_("A tournament needs at least two entrants."))
    if tournament.system != "swiss":
        pairings = round_robin.pair(tournament)
    elif tournament.unplayed():
        raise Refused(_("The next round can begin once every game of this one has a result."))
    else:
        tournament = replace(tournament, swiss_rounds=swiss.round_count(tournament))
        pairings = swiss.pair(tournament)
    if not pairings:
        return close(tournament)
    tournament = replace(tournament, rounds=(*tournament.rounds, pairings))
    return replace(tournament, closed=len(tournament.rounds) >= round_count(tournament))


def round_count(tournament: Tournament) -> int:
    """How many rounds there will be if nobody else enters or withdraws."""
    if tournament.closed:
        return len(tournament.rounds)
    if tournament.system == "swiss":
        return swiss.round_count(tournament)
    return round_robin.round_count(tournament)


def close(tournament: Tournament) -> Tournament:
    """It finishes with the games that have been paired."""
    return replace(tournament, closed=True)


def swap_sides(tournament: Tournament, slot: Slot) -> Tournament:
    """For a game that has not begun."""
    first, second = _game_at(tournament, slot).names
    return _with_pairing(tournament, slot, Pairing(second, first))


def record(tournament: Tournament, slot: Slot, result: Result) -> Tournament:
    """The first result stands: only ``correct`` replaces one."""
    pairing = _game_at(tournament, slot)
    return tournament if pairing.result else _with_result(tournament, slot, result)


def correct(tournament: Tournament, slot: Slot, winner: Winner) -> Tournament:
    """Rounds that have been paired since stay as they are."""
    return _with_result(tournament, slot, Result(winner, "corrected"))


def _check_open(tournament: Tournament) -> None:
    if tournament.closed:
        raise Refused(_("This tournament has no more rounds."))


def _find(tournament: Tournament, name: str) -> Entrant:
    if (entrant := tournament.entrant(name)) is None:
        raise Refused(_("Nobody has entered as {name}.").format(name=name))
    return entrant


def _game_at(tournament: Tournament, slot: Slot) -> Pairing:
    pairing = tournament.pairing(slot)
    if pairing is None or pairing.second is None:
        sentence = _("Round {round} has no game at table {table}.")
        raise Refused(sentence.format(round=slot.round, table=slot.table))
    return pairing


def _with_entrant(tournament: Tournament, new: Entrant) -> Tournament:
    entrants = tuple(new if one.name == new.name else one for one in tournament.entrants)
    return replace(tournament, entrants=entrants)


def _with_result(tournament: Tournament, slot: Slot, result: Result) -> Tournament:
    return _with_pairing(tournament, slot, replace(_game_at(tournament, slot), result=result))


def _with_pairing(tournament: Tournament, slot: Slot, pairing: Pairing) -> Tournament:
    rounds = list(tournament.rounds)
    pairings = list(rounds[slot.round - 1])
    pairings[slot.table - 1] = pairing
    rounds[slot.round - 1] = tuple(pairings)
    return replace(tournament, rounds=tuple(rounds))
