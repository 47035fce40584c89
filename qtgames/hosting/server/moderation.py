"""What a server's owner decides, and holding everyone to it.

The owner is one name at one home folder: the one that runs the server. Each decision takes effect
at once and is then stored, so one that raises ``BadFile`` holds until the server stops.
"""

import logging
import time
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.common.errors import BadFile, ClassPasswordNeeded, Dismissed, Refused
from qtgames.common.i18n import _
from qtgames.common.limits import ANNOUNCEMENT_CHARS
from qtgames.common.lookalikes import look_alike
from qtgames.common.names import chat_line, player_name
from qtgames.common.reasons import coded
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.people import People, Person, Table, Visitor, plain_name
from qtgames.hosting.server.sanctions import REMEMBERED, holding, imposed, lifted
from qtgames.net.password_guesses import PasswordGuesses
from qtgames.session import actions
from qtgames.session.codec import encode
from qtgames.session.event_draft import EventDraft
from qtgames.session.state import Member, SessionState
from qtgames.storage.identity import install_secret
from qtgames.storage.server_rules import Sanction, read_rules, write_rules
from qtgames.transports.server.messages import (
    Admitted,
    Announcement,
)
from qtgames.transports.server.person import person_key, proof_for, stretch_class_password

log = logging.getLogger(__name__)


class Moderation:
    def __init__(
        self, folder: Path, server_key: str, people: People, changes: ChangeNotifier
    ) -> None:
        """Raises ``BadFile``."""
        self.rules = read_rules(folder)
        self.guesses = PasswordGuesses(time.monotonic())
        """At the class password."""
        self.entrants: Callable[[], Container[str]] = frozenset
        """The keys of those who are in a tournament."""
        self._folder, self._server_key = folder, server_key
        self._people, self._changes = people, changes
        self._owner_key = self._own_key() if self.rules.owner else ""

    # What the owner does

    def set_owner(self, name: str) -> None:
        """With an empty name the server has no owner."""
        name = name and player_name(name)
        self._owner_key = name and (self._owner_key or self._own_key())
        try:
            self._decide(owner=name, owner_only=bool(name) and self.rules.owner_only)
        finally:
            for visitor in self._people.visitors.values():
                # A table keeps the name with which it was opened.
                at_table = visitor.owner and visitor.session is not None
                visitor.owner = at_table or self._is_owner(visitor, visitor.name)

    def set_owner_only(self, on: bool) -> None:
        if on and not self.rules.owner:
            raise Refused(_("Sessions cannot be left to the owner: the server has none."))
        self._decide(owner_only=on)

    def allow_chat(self, on: bool) -> None:
        self._decide(chat=on)

    async def set_class_password(self, password: str) -> None:
        """An empty one lifts it. Those who are here now stay, and anyone else must give it."""
        stretched = await stretch_class_password(password, self._server_key) if password else None
        if stretched == self.rules.class_password:
            return
        try:
            self._decide(class_password=stretched, admitted=self._seen_here() if stretched else ())
        finally:
            self._turn_away_the_barred()

    def _seen_here(self) -> tuple[str, ...]:
        """A lobby that gives no name may be anyone's, unless the standings have one for it."""
        named = [one.key for one in self._people.present() if one.identified]
        entrants = self.entrants()
        entered = [one.key for one in self._people.visitors.values() if one.key in entrants]
        return tuple(dict.fromkeys((*named, *entered)))

    def mute(self, person: Person) -> None:
        self._decide(muted=self._imposed(self.rules.muted, person))

    def unmute(self, person: Person) -> None:
        held = holding(self.rules.muted, person.key, person.name, person.source)
        self._decide(muted=tuple(one for one in self.rules.muted if one not in held))

    def remove(self, person: Person) -> None:
        try:
            self._decide(removed=self._imposed(self.rules.removed, person))
        finally:
            self._turn_away_the_barred()

    def let_back(self, removal: Sanction) -> None:
        self._decide(removed=lifted(self.rules.removed, removal.key, removal.name))

    def announce(self, text: str) -> None:
        """To every table and lobby."""
        if len(text) > ANNOUNCEMENT_CHARS:
            sentence = _("An announcement can have at most {most} characters.")
            raise Refused(sentence.format(most=ANNOUNCEMENT_CHARS))
        announcement = Announcement(chat_line(text), self.rules.owner)
        for visitor in list(self._people.visitors.values()):
            visitor.tell(announcement)

    def stop_game(self, session: HostedSession) -> None:
        """As its host could. The session goes on."""

        def stop(draft: EventDraft) -> None:
            draft.rearrange(draft.game.stop(draft.state, draft.table))

        session.amend(stop)
        _tell_table(session, self.rules.owner, _("The server's owner has stopped this game."))

    # What holds

    @property
    def asks_password(self) -> bool:
        return self.rules.class_password is not None

    def is_removed(self, key: str, name: str = "") -> bool:
        return bool(holding(self.rules.removed, key, name))

    def is_muted(self, who: Person | Visitor) -> bool:
        return not who.owner and bool(holding(self.rules.muted, who.key, who.name, who.source))

    def admitted(self, visitor: Visitor) -> Admitted:
        return Admitted(visitor.key, self.rules.owner, self.rules.owner_only)

    def may_create(self, visitor: Visitor) -> bool:
        return visitor.owner or not self.rules.owner_only

    def name(self, visitor: Visitor, name: str) -> None:
        """Take a visitor's word for their name. In a lobby, one that is not theirs is left out."""
        visitor.owner = self._is_owner(visitor, name)
        visitor.name = name if visitor.owner or not self._is_owners_name(name) else ""

    def check_name(self, visitor: Visitor, name: str) -> None:
        if self._is_owners_name(name) and not self._is_owner(visitor, name):
            raise Dismissed(_name_refusal(self.rules.owner))

    def check_entry(self, visitor: Visitor) -> None:
        """Raises ``Dismissed`` or ``ClassPasswordNeeded``."""
        if self._is_barred(visitor):
            raise Dismissed(_("The owner has removed you from this server."))
        answerable = visitor.inviter or visitor.key
        if self.asks_password and answerable not in (*self.rules.admitted, self._owner_key):
            raise ClassPasswordNeeded(
                _("This server asks for its class password.")
                if visitor.identified
                else _("This server asks for a class password. To give it, update qtgames.")
            )

    def note_password_given(self, visitor: Visitor) -> None:
        if visitor.identified and visitor.key not in self.rules.admitted:
            try:
                self._decide(admitted=(*self.rules.admitted[-REMEMBERED:], visitor.key))
            except BadFile as error:
                log.warning("%s", error)

    def guard(
        self, session: HostedSession, copy: SessionState, sender: Member, action: actions.Action
    ) -> None:
        """Raises ``Refused`` for a request at a table that goes against the owner."""
        match action:
            case actions.Say() if not (visitor := session.visitors[sender.key]).owner:
                if not self.rules.chat:
                    raise Refused(_("The owner of the server has turned chat off."))
                if self.is_muted(visitor) or self._through(visitor, self.rules.muted):
                    raise Refused(_("The owner of the server has muted you."))
            case actions.Kick(name) if (target := copy.named(name)) and target != sender:
                there = session.visitors.get(target.key)
                absent_owner = not there and not target.level and self._is_owners_name(name)
                if absent_owner or (there and there.owner):
                    raise Refused(_("The owner of the server cannot be removed."))
            case actions.AddBot(name=name) if self._is_owners_name(name):
                raise Refused(_name_refusal(self.rules.owner))
            case actions.Load(saved) if any(
                one.bot and self._is_owners_name(one.name) for one in saved.state.players
            ):
                raise Refused(_name_refusal(self.rules.owner))

    def _own_key(self) -> str:
        return person_key(proof_for(install_secret(), self._server_key))

    def _is_owner(self, visitor: Visitor, name: str) -> bool:
        owner = self.rules.owner
        return visitor.key == self._owner_key and plain_name(name) == plain_name(owner)

    def _is_owners_name(self, name: str) -> bool:
        return bool(name and self.rules.owner) and look_alike(name, self.rules.owner)

    def _imposed(self, earlier: tuple[Sanction, ...], person: Person) -> tuple[Sanction, ...]:
        if person.owner:
            raise Refused(_("The owner of the server cannot be muted or removed."))
        return imposed(earlier, person, self._people.visitors.values())

    def _is_barred(self, visitor: Visitor) -> bool:
        if visitor.owner or (visitor.key == self._owner_key and not visitor.name):
            return False
        own = holding(self.rules.removed, visitor.key, visitor.name, visitor.source)
        return bool(own) or self._through(visitor, self.rules.removed)

    def _through(self, visitor: Visitor, sanctions: tuple[Sanction, ...]) -> bool:
        """Inviting one's own phone is no way round them."""
        inviter = visitor.inviter
        return inviter not in ("", self._owner_key) and bool(holding(sanctions, inviter, ""))

    def _turn_away_the_barred(self) -> None:
        """A new class password does not end a game that an older qtgames is playing."""
        for visitor in list(self._people.visitors.values()):
            try:
                self.check_entry(visitor)
            except (Dismissed, ClassPasswordNeeded) as error:
                if visitor.session is None:
                    visitor.turn_away(error, at_table=False)
                elif isinstance(error, Dismissed):
                    visitor.turn_away(error, at_table=True)
                    sentence = _("The server's owner has removed {name}.").format(name=visitor.name)
                    _tell_table(visitor.session, self.rules.owner, sentence)

    def _decide(self, **changes: Any) -> None:
        before, self.rules = self.rules, replace(self.rules, **changes)
        if self.rules == before:
            return
        if (before.owner, before.owner_only) != (self.rules.owner, self.rules.owner_only):
            for visitor in self._people.visitors.values():
                if visitor.identified and visitor.session is None:
                    visitor.link.send(encode(self.admitted(visitor)))
        self._changes.notify()
        write_rules(self._folder, self.rules)


def _tell_table(table: Table, owner: str, sentence: str) -> None:
    text, code = coded(sentence)
    for visitor in list(table.visitors.values()):
        visitor.tell(Announcement(text, owner, code))


def _name_refusal(owner: str) -> str:
    sentence = _("That name is too like {owner}, who owns this server. Choose another.")
    return sentence.format(owner=owner)
