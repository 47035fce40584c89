"""Every message that peers and servers exchange, with each optional field both set and unset."""

from itertools import cycle
from typing import get_args

from msgspec import Raw
from msgspec.structs import replace

from qtgames.games.squares import Square
from qtgames.games.take4.rules import Take4Move, Take4State
from qtgames.games.values import Phase
from qtgames.session import actions, changes, messages
from qtgames.session.codec import encode
from qtgames.session.state import LastRequest, Member, NextSession, SessionState, Stamp
from qtgames.tournament.state import Cause, Entrant, Pairing, Result, Slot, Tournament, Winner
from qtgames.transports.p2p.election import Presence
from qtgames.transports.server import messages as server
from qtgames.transports.server import tournament_messages as tournaments
from qtgames.transports.tournaments import FaultReport, TournamentListing, TournamentTable

MARK = Take4Move("mark", Square(3, 3), "Ann")
STATE = Take4State(phase=Phase.PLAYING, marks=(MARK.square,), move_count=1, recent=(MARK,))
BARE = SessionState(
    name="Friday",
    game="take4",
    protocol=1,
    rules=1,
    instance="0123456789abcdef",
    started_ms=1_000,
    state=Take4State(),
)
COPY = replace(
    BARE,
    state=STATE,
    seq=3,
    progress=1,
    edits=2,
    lineage=(Stamp(9, 1),),
    members=(Member("a", "Ann", seated=True), Member("b", "Bot", True, False, "easy")),
    kicked=("c",),
    taken={7: LastRequest(2, 3, ((1, 1),))},
    clock_ms=500,
)

_ACTIONS = (
    actions.Move("mark d4", Stamp(9, 1), 3),
    actions.Say("hello", "Ann"),
    actions.Sit(),
    actions.Stand(),
    actions.Rematch(),
    actions.SwapSides(),
    actions.MoveOn(NextSession("Friday", "mazewar", "0123456789abcdef", 1)),
    actions.Start(),
    actions.Stop(),
    actions.Configure({"size": 19}),
    actions.AddBot("easy", "Bot", "Ann"),
    actions.GiveSeat("Ann", "Bob"),
    actions.Kick("Ann"),
    actions.AllowChat(on=False),
    actions.Hold(on=True),
    actions.Save(),
    actions.Load(BARE, {"Ann": "Bob"}),
)
_CHANGES = (
    changes.Played((MARK,), 9),
    changes.Rearranged(STATE, 9),
    changes.Listed(Member("a", "Ann")),
    changes.Removed("a", kicked=True),
    changes.Switched(chat=True, held=False),
    changes.Said("Ann", "hello"),
    changes.Exported("Ann"),
    changes.Loaded("Ann"),
)

MESSAGES = {
    "presence": Presence("a", 1, has_copy=True, seated=False),
    "hello": messages.Hello("Ann", b"k" * 32, 7, 1, copy=COPY),
    "goodbye": messages.Goodbye(),
    "snapshot": messages.Snapshot(1, COPY),
    "refusal": messages.Refusal(1, "No.", illegal_move=True),
    "export": messages.Export(1, BARE),
    "dismissal": messages.Dismissal("Full."),
    "want": messages.TransferUp(messages.Want("ab" * 32, 32_768)),
    "piece": messages.TransferDown(messages.Piece("ab" * 32, 32_770, 32_768, b"ok")),
    "lacking": messages.TransferDown(messages.Lacking("ab" * 32, "Lost.")),
    "lacking-for-now": messages.TransferUp(messages.Lacking("ab" * 32)),
    "refusal-again": messages.Refusal(1, "Soon.", again=True),
    **{f"request-{type(a).__name__}": messages.Request(1, a) for a in _ACTIONS},
    **{
        f"event-{type(c).__name__}": messages.Event(4, (c,), messages.Receipt(7, 3), 500)
        for c in _CHANGES
    },
}

_OTHER_ACTIONS = {
    "Move-for-bot": actions.Move("mark d4", Stamp(9, 1), 3, bot="b"),
    "Say-to-all": actions.Say("hello"),
    "AddBot-medium": actions.AddBot("medium"),
    "AddBot-hard": actions.AddBot("hard"),
    "GiveSeat-to-nobody": actions.GiveSeat("Ann"),
    "AllowChat-on": actions.AllowChat(on=True),
    "Hold-off": actions.Hold(on=False),
    "Load-same-names": actions.Load(BARE),
}
_OTHER_CHANGES = {
    "Listed-medium": changes.Listed(Member("b", "Bot", level="medium")),
    "Listed-hard": changes.Listed(Member("b", "Bot", level="hard")),
    "Removed-left": changes.Removed("a"),
    "Switched-back": changes.Switched(chat=False, held=True),
    "Said-to-one": changes.Said("Ann", "hello", "Bob"),
}
MESSAGES |= {
    "presence-undecided": Presence(None, 0, has_copy=False, seated=True),
    "hello-watcher": messages.Hello("Ann", b"k" * 32, 7, 1, watch=True),
    "snapshot-held": messages.Snapshot(
        1, replace(BARE, chat=False, held=True, taken={7: LastRequest(2, 3)})
    ),
    "refusal-other": messages.Refusal(1, "No."),
    **{f"request-{name}": messages.Request(1, a) for name, a in _OTHER_ACTIONS.items()},
    **{f"event-{name}": messages.Event(4, (c,)) for name, c in _OTHER_CHANGES.items()},
}

_OPEN = server.SessionListEntry("Friday", "take4", False, 3, 5, "0123456789abcdef", 1, 2)
_PACKED = Raw(encode(BARE))

_CUP = TournamentListing(
    id="0123456789abcdef",
    tournament=Tournament(
        name="Cup",
        game="gomoku",
        options={"size": 19},
        swiss_rounds=2,
        entrants=(Entrant("Ann"), Entrant("Bob", missed=1), Entrant("Hal", "program", "Zoe", True)),
        rounds=((Pairing("Hal", "Ann", Result("second", "fault")),), (Pairing("Ann", "Bob"),)),
        closed=True,
    ),
    turn_up_s=180,
    automatic=True,
    tables=(TournamentTable(Slot(2, 1), "Ann", "Bob", "Cup 2", "f" * 16, 1, True),),
    faults=(Slot(1, 1),),
    mine=("Ann",),
)

_OUTCOMES = zip(cycle(get_args(Winner)), get_args(Cause))
_LEAGUE = Tournament(
    name="League",
    game="tictactoe",
    entrants=(Entrant("Ann"), Entrant("Bob")),
    rounds=((Pairing("Ann"),), *((Pairing("Ann", "Bob", Result(*one)),) for one in _OUTCOMES)),
)
_LEAGUES = {
    f"tournament-{system}": TournamentListing(
        id=_CUP.id,
        tournament=replace(_LEAGUE, system=system, rounds=_LEAGUE.rounds if begun else ()),
        turn_up_s=60,
        automatic=False,
        tables=(replace(_CUP.tables[0], begun=False),),
    )
    for system, begun in (("round-robin", True), ("double-round-robin", False))
}

SERVER_MESSAGES = {
    **{name: tournaments.TournamentNews(one.id, one) for name, one in _LEAGUES.items()},
    "tournament": tournaments.TournamentNews(_CUP.id, _CUP),
    "tournament-new": tournaments.TournamentNews(
        _CUP.id,
        replace(_CUP, tournament=Tournament(name="Cup", game="gomoku"), tables=(), address="a"),
    ),
    "tournament-gone": tournaments.TournamentNews(_CUP.id, None),
    "enter": tournaments.Enter(_CUP.id, "Ann"),
    "enter-script": tournaments.Enter(_CUP.id, "Hal", script=True),
    "withdraw": tournaments.Withdraw(_CUP.id, "Ann"),
    "done": tournaments.Done(),
    "ask-for-game": tournaments.AskForGame(_CUP.id, Slot(1, 1)),
    "finished-game": tournaments.FinishedGame(b"copy", (FaultReport("Hal", "Zoe", "Late.", ">"),)),
    "unplayed-game": tournaments.FinishedGame(None, ()),
    "welcome": server.Welcome(),
    "welcome-introductions": server.Welcome(introductions=True),
    "introduce": server.Introduce(b"p" * 32, "Ann"),
    "admitted": server.Admitted("a", "Ms Lee", owner_only=True),
    "admitted-no-owner": server.Admitted("a", "", owner_only=False),
    "turned-away": server.TurnedAway("Removed."),
    "turned-away-password": server.TurnedAway("Password?", class_password=True),
    "rename": server.Rename("Ann"),
    "announcement": server.Announcement("Five minutes.", "Ms Lee"),
    "parting": server.TemporaryDisconnect("Busy."),
    "sync": server.Sync(),
    "page": server.Page((_OPEN, replace(_OPEN, name="Club", secure=True)), ("Monday",)),
    "synced": server.Synced(),
    "create": server.Create("Friday", "gomoku", 1, 2, {"size": 19}),
    "create-secure": server.Create("Friday", "take4", 1, 2, {}, b"p" * 32),
    "restore": server.Restore("take4", 1, 2, _PACKED),
    "restore-unasked": server.Restore("take4", 1, 2, _PACKED, b"p" * 32, unasked=True),
    "ready": server.Ready("0123456789abcdef"),
    "denied": server.Denied("Full."),
    "denied-name": server.Denied("Taken.", name_taken=True),
}
