"""Who is at the server, and the owner's buttons for them."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import _, ngettext
from qtgames.common.names import joined
from qtgames.hosting.classic.callers import ClassicCaller
from qtgames.hosting.server.people import Person, plain_name
from qtgames.hosting.server.server import Server
from qtgames.storage.server_rules import Sanction
from qtgames.ui.lobby.sessions import SessionList, SessionRow
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import STRETCH, button, column, heading, label, row

_DOT = " \u00b7 "
_MOST_ROWS = 500
_MOST_NAMED = 40


class PeoplePanel(QWidget):
    watch_wanted = Signal(object)
    """A classic caller whose game is to be shown."""

    def __init__(self, server: Server, jobs: Jobs) -> None:
        super().__init__()
        self._server, self._moderation = server, server.moderation
        self.list, self.count = SessionList(), label(muted=True)
        self.list.setAccessibleName(_("People"))
        self.mute = button(_("&Mute"), lambda: jobs.run(self._mute))
        self.remove = button(_("Remo&ve"), lambda: jobs.run(self._remove))
        self.let_back = button(_("Let &Back"), lambda: jobs.run(self._let_back))
        self.watch = button(_("Watch Game"), lambda: self.watch_wanted.emit(self.list.chosen))
        title = heading(_("&People"))
        title.setBuddy(self.list)
        buttons = row(STRETCH, self.watch, self.mute, self.remove, self.let_back)
        self.setLayout(column(row(title, STRETCH, self.count), (self.list, 1), buttons, spacing=6))
        self.list.itemSelectionChanged.connect(self._enable_buttons)

    def refresh(self) -> None:
        people = self._server.people.present()
        rows = [*map(self._row, people[:_MOST_ROWS]), *self._classic_rows(), *self._removed_rows()]
        self.list.show_rows(rows, "" if rows else _("Nobody is here yet."))
        text = ngettext("{count} person is here", "{count} people are here", len(people))
        self.count.setText(text.format(count=len(people)))
        self._enable_buttons()

    def _row(self, person: Person) -> SessionRow:
        about = [
            (_("Playing in {session}") if seated else _("Watching {session}")).format(session=name)
            for name, seated in person.places
        ] or [_("In the lobby")]
        if person.shared:
            about.append(_("shared computer"))
        if not person.identified:
            about.append(_("older qtgames"))
        muted = self._moderation.is_muted(person)
        badge = _("Owner") if person.owner else _("Muted") if muted else ""
        cells = person.name, _DOT.join(about), person.source, badge
        key = person.key, person.owner, plain_name(person.name)
        return SessionRow(key, cells, target=person, secure=muted, person=person.name)

    def _classic_rows(self) -> Iterator[SessionRow]:
        if callers := self._server.classic_callers()[:_MOST_ROWS]:
            yield SessionRow("classic", (_("Classic callers"),), heading=True)
        for caller in callers:
            cells = caller.source, _DOT.join((caller.title, caller.status)), "", ""
            game = "tictactoe" if caller.scheme == "ttt" else "gomoku"
            yield SessionRow(caller.number, cells, game, target=caller)

    def _removed_rows(self) -> Iterator[SessionRow]:
        if removed := self._moderation.rules.removed[-_MOST_ROWS:]:
            yield SessionRow("removed", (_("Removed"),), heading=True)
        for one in reversed(removed):
            cells = one.name, one.address, "", _("Removed")
            yield SessionRow((one.key, one.name), cells, target=one, secure=True, person=one.name)

    def _enable_buttons(self) -> None:
        chosen = self.list.chosen
        other = isinstance(chosen, Person) and not chosen.owner
        muted = isinstance(chosen, Person) and self._moderation.is_muted(chosen)
        self.mute.setText(_("Un&mute") if muted else _("&Mute"))
        self.mute.setEnabled(other)
        self.remove.setEnabled(other)
        self.watch.setVisible(isinstance(chosen, ClassicCaller) and chosen.copy is not None)
        self.let_back.setVisible(isinstance(chosen, Sanction))

    async def _mute(self) -> None:
        if isinstance(person := self.list.chosen, Person):
            moderation = self._moderation
            (moderation.unmute if moderation.is_muted(person) else moderation.mute)(person)

    async def _remove(self) -> None:
        if not isinstance(person := self.list.chosen, Person):
            return
        people = self._server.people.present()
        sharers = [one for one in people if one.key == person.key and not one.owner]
        question = _("Remove {name} from this server? A new name will not bring them back.")
        text, choices = question.format(name=person.name), [_("&Remove")]
        if len(sharers) > 1:
            names = joined(one.name for one in sharers[:_MOST_NAMED])
            text += "\n\n" + _("{names} are using the same computer.").format(names=names)
            choices.append(_("Remove &Everyone at That Computer"))
        everyone = await dialogs.choose(self, text, *choices, safe=True)
        for one in sharers if everyone else [person]:
            self._moderation.remove(one)

    async def _let_back(self) -> None:
        if isinstance(removal := self.list.chosen, Sanction):
            self._moderation.let_back(removal)
