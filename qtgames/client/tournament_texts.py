"""What a window or a page says about a tournament."""

from collections.abc import Iterable
from typing import NamedTuple

from qtgames.common.i18n import _, ngettext
from qtgames.common.names import folded, joined, printable
from qtgames.tournament.changes import round_count
from qtgames.tournament.standings import standings
from qtgames.tournament.state import Entrant, Pairing, Slot, Tournament
from qtgames.tournament.wording import cause_text, points_text, score_text, system_title
from qtgames.transports.tournaments import FaultReport, TournamentListing, TournamentTable

_DOT = " \N{MIDDLE DOT} "
_MOST_AWAITED = 6
"""To be named in one line."""


class RoundRow(NamedTuple):
    slot: Slot
    first: str
    second: str
    """Empty for a bye."""
    score: str
    note: str
    table: TournamentTable | None
    """Where it can be watched."""


def summary(listing: TournamentListing) -> str:
    tournament = listing.tournament
    count = len(tournament.entrants if tournament.finished else tournament.active)
    field = ngettext("{count} entrant", "{count} entrants", count).format(count=count)
    return _DOT.join((system_title(tournament.system), stage(tournament), field))


def entrant_text(entrant: Entrant) -> str:
    text = entrant.name
    if entrant.author:
        text = _("{name}, by {author}").format(name=text, author=entrant.author)
    return _("{name} (withdrawn)").format(name=text) if entrant.withdrawn else text


def stage(tournament: Tournament) -> str:
    if tournament.finished:
        return _("Finished")
    if not tournament.rounds:
        return _("Open for entries")
    sentence = _("Round {round} of {rounds}")
    return sentence.format(round=len(tournament.rounds), rounds=round_count(tournament))


def status(listing: TournamentListing, name: str = "") -> str:
    """For that entrant, or with no name for an onlooker."""
    tournament = listing.tournament
    entrant = tournament.entrant(name) if name else None
    if tournament.finished:
        return _outcome(tournament, entrant.name if entrant else "")
    if entrant is None:
        return _progress(listing)
    if entrant.withdrawn:
        return _("You are no longer in this tournament.")
    if not tournament.rounds:
        return _("You have entered. Your table will open when the organiser starts round 1.")
    if table := listing.table_of(name):
        sentence = _("You are playing {opponent} at table {table}.")
        return sentence.format(opponent=_opponent(table, name), table=table.slot.table)
    latest = next((one for one in tournament.rounds[-1] if entrant.name in one.names), None)
    return f"{_own_result(latest, entrant.name)} {_progress(listing)}"


def _outcome(tournament: Tournament, name: str) -> str:
    if not tournament.rounds:
        return _("It ended before any game was played.")
    rows = standings(tournament)
    winners = [row.name for row in rows if row.place == 1]
    if winners == [name]:
        return _("You have won the tournament!")
    won = ngettext("{names} has won.", "{names} share first place.", len(winners))
    text = won.format(names=joined(winners))
    if len(tournament.rounds) < tournament.swiss_rounds and len(tournament.active) > 1:
        early = _("It ended after round {round} of {rounds}.")
        text += " " + early.format(round=len(tournament.rounds), rounds=tournament.swiss_rounds)
    for row in rows:
        if row.name == name:
            own = _("Your place is {place} of {count}, with a score of {points}.")
            points = points_text(row.points)
            text += " " + own.format(place=row.place, count=len(rows), points=points)
    return text


def _progress(listing: TournamentListing) -> str:
    tournament = listing.tournament
    number = len(tournament.rounds) + 1
    if left := len(tournament.unplayed()):
        sentence = ngettext("{count} game is still going.", "{count} games are still going.", left)
        text = sentence.format(count=left)
        awaited = [name for table in listing.tables for name in table.awaited]
        if 0 < len(awaited) <= _MOST_AWAITED:
            text += " " + _("Waiting for {names}.").format(names=joined(awaited))
        return text
    if listing.automatic and tournament.rounds:
        return _("Round {round} is about to begin.").format(round=number)
    return _("The organiser will start round {round}.").format(round=number)


def _own_result(pairing: Pairing | None, name: str) -> str:
    if pairing is None or pairing.result is None:
        return _("You will be paired in the next round.")
    points = pairing.result.points(pairing.names.index(name))
    if pairing.second is None:
        return _("You have a bye, and a point for it.") if points else _("You sit this round out.")
    if pairing.result.winner == "neither":
        return _("Neither of you scored in this round.")
    sentence = {
        1.0: _("You beat {opponent}."),
        0.5: _("You drew with {opponent}."),
        0.0: _("You lost to {opponent}."),
    }[points]
    return sentence.format(opponent=pairing.opponent(name))


def round_rows(listing: TournamentListing, number: int | None = None) -> list[RoundRow]:
    """By default, of the latest round."""
    rows, number = [], number or len(listing.tournament.rounds)
    for slot, pairing in listing.tournament.pairings():
        if slot.round == number:
            note, table = cause_text(pairing), listing.table_at(slot)
            if table is not None and table.awaited:
                note = _("Waiting for {names}").format(names=joined(table.awaited))
            elif table is not None:
                note = _("Playing") if table.begun else _("Waiting for the players")
            second = pairing.second or ""
            rows.append(RoundRow(slot, pairing.first, second, score_text(pairing), note, table))
    return rows


def game_title(pairing: Pairing, slot: Slot) -> str:
    title = _("{first} v {second}, round {round}")
    return title.format(first=pairing.first, second=pairing.second, round=slot.round)


def welcome(listing: TournamentListing, table: TournamentTable, name: str) -> str:
    """The first line that a player reads at their table."""
    sentence = _(
        "Round {round}: you play {opponent}. Whoever keeps the table waiting for {time} forfeits."
    )
    time = duration(listing.turn_up_s)
    return sentence.format(round=table.slot.round, opponent=_opponent(table, name), time=time)


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    if rest or not minutes:
        return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


def decision_text(pairing: Pairing) -> str:
    """For those at a table whose game will not be played."""
    result = pairing.result
    if result is None or result.cause not in ("absent", "withdrawn"):
        return _("The organiser has decided this game.")
    if result.winner == "neither":
        return _("Neither player came, so both forfeit.")
    sentence = (
        _("{loser} did not come, so {winner} wins by forfeit.")
        if result.cause == "absent"
        else _("{loser} has withdrawn, so {winner} wins by forfeit.")
    )
    winner, loser = pairing.names if result.winner == "first" else reversed(pairing.names)
    return sentence.format(winner=winner, loser=loser)


def fault_heading(fault: FaultReport) -> str:
    sentence = _("{name}, by {author}: {cause}") if fault.author else _("{name}: {cause}")
    return printable(
        sentence.format(name=fault.name, author=fault.author, cause=fault.worded_cause)
    )


def fault_text(faults: Iterable[FaultReport]) -> str:
    return "\n".join(f"{fault_heading(one)}\n\n{printable(one.transcript)}\n" for one in faults)


def _opponent(table: TournamentTable, name: str) -> str:
    return table.second if folded(name) == folded(table.first) else table.first
