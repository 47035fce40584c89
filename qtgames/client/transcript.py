"""What the chat pane holds: what people said, and notices of what happened."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from qtgames.common.i18n import _
from qtgames.common.limits import CHAT_CHARS
from qtgames.common.reasons import worded
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.session.changes import Exported, Loaded, Said
from qtgames.session.replica import Advanced
from qtgames.session.state import SessionState, unfinished


@dataclass(frozen=True, slots=True)
class Message:
    sender: str
    text: str
    to: str | None = None

    @property
    def private(self) -> bool:
        return self.to is not None


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    important: bool = field(default=False, compare=False)
    """It stays in sight until it has been read."""
    ends: str = field(default="", compare=False)
    """The text of an important notice that no longer holds."""


TranscriptLine = Message | Notice


def lines_of(game: AnyGame, me: Key, step: Advanced) -> Iterator[TranscriptLine]:
    """Notices come from comparing copies, so a snapshot tells as much as the events would have."""
    before, after = step.before, step.after
    if step.branch is after:
        yield Notice(
            _("Someone with an older qtgames has gone on separately. Your game is as it was."),
            important=True,
        )
    elif step.branch is not None:
        yield Notice(
            _(
                "The others went on while you were apart, and their game has replaced this one. "
                "Yours is kept, and its players will find it under Continue."
            ),
            important=True,
        )
    elif step.replaced:
        yield Notice(
            _(
                "The others went on while you were apart, and their game has replaced this one. "
                "Yours is kept under File > History."
            ),
            important=True,
        )
    elif before is not None and before.instance != after.instance and unfinished(game, before):
        yield Notice(
            _(
                "You are going on separately from those who are out of reach. The original "
                "game stays as it was, and its players will find it under Continue."
            ),
            important=True,
        )
    if before is not None:
        if before.members is not after.members:
            yield from map(Notice, _comings_and_goings(before, after, me))
        if before.chat != after.chat:
            yield Notice(
                _("The host turned chat on.") if after.chat else _("The host turned chat off.")
            )
        if before.state is not after.state and not step.replaced:
            yield from map(Notice, game.notices(before.state, after.state))
    for change in step.changes:
        if isinstance(change, Said):
            yield Message(change.sender, worded(change.text, change.code)[:CHAT_CHARS], change.to)
        elif isinstance(change, Exported):
            yield Notice(_("{name} saved the game.").format(name=change.host))
        elif isinstance(change, Loaded):
            yield Notice(_("{name} loaded a saved game.").format(name=change.host))


def _comings_and_goings(before: SessionState, after: SessionState, me: Key) -> Iterator[str]:
    were = {member.key: member for member in before.listed}
    are = {member.key: member for member in after.listed}
    for key, was in were.items():
        if key not in are:
            kicked = key in after.kicked
            sentence = _("{name} was removed by the host.") if kicked else _("{name} left.")
            yield sentence.format(name=was.name)
    for key, member in are.items():
        old = were.get(key)
        if old is None:
            expected = after.fixture and member.name in after.fixture.names
            sentence = (
                _("{name} joined.") if member.seated or expected else _("{name} is watching.")
            )
        elif old.present != member.present:
            sentence = _("{name} is back.") if member.present else _("{name} is away.")
        elif member.seated and not old.seated and not after.fixture:
            sentence = _("{name} took a seat.")
        elif old.seated and not member.seated and member.present:
            sentence = _("{name} stood up to watch.")
        else:
            continue
        if key != me or (old is not None and old.present):
            yield sentence.format(name=member.name)
    if before.host and after.host and before.host.key != after.host.key and not after.fixture:
        yield _("{name} is now the host.").format(name=after.host.name)
