"""What a page may say. It begins with ``Hello``, and each request after that gets one answer."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.values import Count, Level

_Short = Annotated[str, Meta(max_length=256)]


class Hello(Struct, frozen=True):
    key: _Short = ""
    """A link's secret, or its short code."""
    device: _Short = ""
    """Stands in for the cookie, in a browser that keeps none."""
    name: _Short = ""
    table: _Short = ""
    """The name and the instance that the page last had, for a server that has restarted."""


class _Request(Struct, frozen=True, tag_field="do"):
    id: Count


class GiveName(_Request, frozen=True, tag="name"):
    name: str
    password: _Short = ""


class Play(_Request, frozen=True, tag="play"):
    move: str
    at: tuple[Count, Count, Count]
    """The position on show when it was made."""


class Say(_Request, frozen=True, tag="say"):
    text: str
    to: str | None = None


class AskBoard(_Request, frozen=True, tag="ask"):
    """Such as what a draft would score."""

    question: dict[str, Any]


class Order(_Request, frozen=True, tag="command"):
    command: Literal[
        "start",
        "stop",
        "sit",
        "stand",
        "rematch",
        "resign",
        "take_back",
        "hint",
        "add_bot",
        "give_seat",
        "pause",
        "allow_chat",
        "kick",
    ]
    name: str = ""
    to: str | None = None
    level: Level | None = None


class Leave(_Request, frozen=True, tag="leave"):
    pass


class DraftOptions(_Request, frozen=True, tag="options"):
    """For the form. With no ``game``, the table's own."""

    game: _Short = ""
    values: dict[str, Any] = {}
    changes: dict[str, Any] = {}


class Configure(_Request, frozen=True, tag="configure"):
    values: dict[str, Any]


class AnotherGame(_Request, frozen=True, tag="another_game"):
    game: _Short
    values: dict[str, Any]


class Create(_Request, frozen=True, tag="create"):
    name: str
    game: _Short
    values: dict[str, Any]
    password: _Short = ""


class Join(_Request, frozen=True, tag="join"):
    instance: _Short
    watch: bool = False
    password: _Short = ""


class EnterTournament(_Request, frozen=True, tag="tournament"):
    tournament: _Short
    entering: bool


class AskForFaults(_Request, frozen=True, tag="faults"):
    tournament: _Short
    round: Count
    table: Count


TableRequest = Play | Say | AskBoard | Order | Configure
LobbyRequest = AnotherGame | Create | Join | EnterTournament | AskForFaults
Request = TableRequest | LobbyRequest | GiveName | Leave | DraftOptions

decode_hello = json.Decoder(Hello).decode
decode_request = json.Decoder[Request](Request).decode


def unreadable() -> Refused:
    return Refused(_("This page said something that qtgames does not understand. Reload it."))
