"""What the table's menus and buttons do. Each is a job: it may ask, wait and raise an ``Error``."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from qtgames.client import people
from qtgames.client.commands import Leaving, leaving
from qtgames.client.local_players import LocalPlayers
from qtgames.client.membership import Membership
from qtgames.client.options_draft import OptionsDraft
from qtgames.client.review.fair_play import fair_hints
from qtgames.client.saved_games import read_for_loading, seats_to_fill
from qtgames.client.transcript import Notice
from qtgames.client.values import Listing, shown_name
from qtgames.common.errors import Refused
from qtgames.common.i18n import _, ngettext, pgettext
from qtgames.common.names import joined, player_name
from qtgames.games.record import Record
from qtgames.games.values import RESIGN
from qtgames.storage import records
from qtgames.storage.files import write_file
from qtgames.storage.saves import SUFFIX
from qtgames.ui.boards.base import Board
from qtgames.ui.navigator import Navigator
from qtgames.ui.table.game_chooser import GameChooser
from qtgames.ui.table.invite_dialog import InviteDialog
from qtgames.ui.table.status import StatusLine
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Job, Jobs
from qtgames.ui.toolkit.options_form import OptionsDialog
from qtgames.ui.toolkit.widgets import label
from qtgames.ui.toolkit.window import Window


class TableCommands:
    def __init__(
        self,
        window: Window,
        navigator: Navigator,
        local: LocalPlayers,
        jobs: Jobs,
        board: Board,
        status: StatusLine,
    ) -> None:
        self.local, self.jobs = local, jobs
        self._window, self._navigator = window, navigator
        self._board, self._status = board, status

    @property
    def _host(self) -> Membership:
        return self.local.acting_host

    def attempt(self, job: Job) -> None:
        """Run a job whose refusal belongs in the status line."""
        self.jobs.run(job, partial(self._status.remark, refusal=True))

    def return_to_original(self, original: Listing) -> None:
        self._navigator.return_to_original(self.local, original)

    async def hint(self) -> None:
        member = self.local.active
        position = member.copy.stamp
        self._status.remark(_("Thinking\u2026"))
        hints = await fair_hints(member)
        if member.copy.stamp == position:
            self._status.remark(_("There is no move to suggest."))
            self._board.show_hints(hints)

    async def review(self) -> None:
        from qtgames.client.review.at_table import finished_record

        member = self.local.active
        record = finished_record(member)
        self._navigator.view(shown_name(member.copy), member.game.id, [record], review=True)

    async def export(self) -> None:
        game, copy = self.local.first.game, self.local.first.copy
        await export_record(self._window, game.id, game.record(copy.state), copy.name)

    async def configure(self, changes: Mapping[str, Any]) -> None:
        await self._host.configure(changes)

    async def add_bot(self, level: str, name: str = "", instead_of: str | None = None) -> None:
        member = self._host if instead_of is None else await self._for_a_seat(instead_of)
        await member.add_bot(level, name=name, instead_of=instead_of)

    async def resign(self) -> None:
        member = self.local.active
        question = _("Resign this game, {name}?").format(name=member.view.me)
        await dialogs.choose(self._window, question, _("&Resign"), safe=True)
        await member.play(RESIGN)

    async def stop(self) -> None:
        question = _("End this game here?") if self._cut_off else _("End this game for everyone?")
        await (await self._confirmed(question, _("&Stop"))).stop()

    async def go_on_without(self, names: Sequence[str]) -> None:
        question = ngettext(
            "Go on without {names}? They will lose their seat.",
            "Go on without {names}? They will lose their seats.",
            len(names),
        )
        decider = await self._confirmed(question.format(names=joined(names)), _("&Go On"))
        for name in names:
            if name in decider.view.away:
                await decider.give_seat(name)

    async def give_seat(self, name: str, to: str) -> None:
        await (await self._for_a_seat(name)).give_seat(name, to=to)

    async def _for_a_seat(self, name: str) -> Membership:
        if not self._cut_off:
            return self._host
        return await self._confirmed(_("Give {name}'s seat away?").format(name=name), _("&Go On"))

    @property
    def _cut_off(self) -> bool:
        return self.local.first.cut_off

    async def _confirmed(self, question: str, answer: str) -> Membership:
        """Who is to do it. What it does depends on being cut off, which may change meanwhile."""
        if cut_off := self._cut_off:
            question = _(
                "{question}\n\nYou are cut off from the table, so you would be going on "
                "separately. The others keep the original game, and it stays under Continue."
            ).format(question=question)
        await dialogs.choose(self._window, question, answer, safe=True)
        if cut_off and not self._cut_off:
            raise Refused(_("The others are back in reach, so nothing was done."))
        return self.local.acting_decider

    async def kick(self, name: str) -> None:
        question = _("Remove {name} from the session?").format(name=name)
        await (await self._confirmed(question, _("&Remove"))).kick(name)

    async def edit_options(self) -> None:
        game, state = self._host.game, self._host.copy.state
        draft = OptionsDraft(game.id, state.options, game.fixed_options(state))
        await dialogs.accepted(OptionsDialog(self._window, draft, brief=not draft.opens_in_full))
        await self.configure(draft.values)

    async def another_game(self) -> None:
        chooser = GameChooser(self._window, self.jobs, self.local.first.game.id)
        await dialogs.accepted(chooser)
        game, options = chooser.cards.game, chooser.options
        await self._navigator.another_game(self._window, self.local, game, options)

    async def add_player(self) -> None:
        name = await dialogs.ask_text(
            self._window,
            _("Add Player on This Computer"),
            pgettext("of a person", "&Name:"),
            note=_("You will share this window and take turns at it."),
            check=player_name,
        )
        joining = self.local.join(name)
        self.local.add(await dialogs.with_progress(self._window, _("Joining\u2026"), joining))

    async def invite(self) -> None:
        """Where no lobbies can be seen, as on a server, there is only the invitation to copy."""
        sources, first = self._navigator.sources, self.local.first
        source = sources.get(sources.with_login(first.address))
        if source is None or source.lobbies is None:
            await self.copy_invitation()
            return
        dialog = InviteDialog(self._window, source, partial(self.attempt, self.copy_invitation))
        await dialogs.accepted(dialog)
        people.invite(source, first, dialog.chosen)

    async def copy_invitation(self) -> None:
        first = self.local.first
        text = self.local.invitation(self._navigator.address_for_friends(first.address))
        QGuiApplication.clipboard().setText(text)
        notice = _("Copied {invitation}. A friend can paste it into their lobby.")
        first.tell(Notice(notice.format(invitation=text)))
        self._status.remark(_("Copied. A friend can paste it into their lobby."))

    async def save(self) -> None:
        kinds = {_("Saved games"): [SUFFIX]}
        name = self._host.copy.name
        await self._host.save(
            await dialogs.ask_file(self._window, _("Save Game"), kinds, save_as=name)
        )

    async def load(self) -> None:
        path = await dialogs.ask_file(self._window, _("Load Game"), {_("Saved games"): [SUFFIX]})
        saved = await read_for_loading(self._host.game, path)
        await self._host.load(saved, await self._match_seats(*seats_to_fill(self._host, saved)))

    async def _match_seats(self, missing: list[str], newcomers: list[str]) -> dict[str, str]:
        """Ask who is who."""
        if not missing:
            return {}
        form, boxes = QFormLayout(), {name: QComboBox() for name in missing}
        for place, (name, box) in enumerate(boxes.items()):
            box.addItems(newcomers)
            box.setCurrentIndex(place)
            box.setAccessibleName(name)
            form.addRow(label(name), box)

        def check() -> None:
            if len({box.currentText() for box in boxes.values()}) < len(boxes):
                raise Refused(_("Each seat needs a different player."))

        note = label(
            _("These players of the saved game are not here. Who takes each seat?"), wrap=True
        )
        await dialogs.accepted(dialogs.Form(self._window, _("Load Game"), note, form, check=check))
        return {name: box.currentText() for name, box in boxes.items()}

    async def save_messages(self, text: str) -> None:
        kinds, name = {_("Text files"): [".txt"]}, self.local.first.copy.name
        path = await dialogs.ask_file(self._window, _("Save Messages"), kinds, save_as=name)
        write_file(path, f"{text}\n".encode())

    async def settle_before_leaving(self) -> None:
        """Ask those in an unfinished game whether they keep their seats. May be ``Cancelled``."""
        match leaving(self.local):
            case Leaving.ENDS_MATCH:
                question = _("Disconnect, and end the match?")
                await dialogs.choose(self._window, question, _("&Disconnect"))
            case Leaving.DISCARDS_GAME:
                await self._host.stop()
            case Leaving.KEEP_SEAT_OR_RESIGN:
                question = _("This game is not over. Keep your seat, to continue it later?")
                if self.local.first.copy.fixture:
                    question = _("This game is not over. Unless you are soon back, you forfeit it.")
                if await dialogs.choose(self._window, question, _("&Keep Seat"), _("&Resign")):
                    resigning = self.local.active.resign()
                    await dialogs.with_progress(self._window, _("Resigning\u2026"), resigning)


async def export_record(window: QWidget, game: str, record: Record, name: str) -> None:
    kinds = {format.title: [suffix] for suffix, format in records.formats(game).items()}
    path = await dialogs.ask_file(window, _("Export Record"), kinds, save_as=name)
    records.write_record(path, game, record)
