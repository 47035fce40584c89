"""What the table's menus and buttons do. Each is a job: it may ask, wait and raise an ``Error``."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from qtgames.client.membership import Membership
from qtgames.client.transcript import Notice
from qtgames.common.errors import IllegalMove, Refused
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import folded, player_name
from qtgames.games.catalogue import title
from qtgames.games.options import changed_options
from qtgames.games.values import RESIGN
from qtgames.session import actions
from qtgames.session.state import SessionState, needed
from qtgames.storage import records
from qtgames.storage.files import write_file
from qtgames.storage.saves import SUFFIX
from qtgames.transports.address import Address, invitation
from qtgames.transports.referee_runner import listing_of
from qtgames.ui import dialogs
from qtgames.ui.options_form import OptionsForm
from qtgames.ui.table.party import Party
from qtgames.ui.widgets import label


class Commands:
    def __init__(self, window: QWidget, party: Party) -> None:
        self._window = window
        self._party = party

    @property
    def _host(self) -> Membership:
        """If the host is not at this screen, the referee will say who is."""
        return self._party.host or self._party.active

    async def as_host(self, action: actions.Action) -> None:
        await self._host.ask(action)

    async def configure(self, changes: Mapping[str, Any]) -> None:
        await self._host.configure(changes)

    async def add_bot(self, level: str, name: str = "", instead_of: str | None = None) -> None:
        member = self._host if instead_of is None else await self._for_a_seat(instead_of)
        await member.add_bot(level, name=name, instead_of=instead_of)

    async def resign(self) -> None:
        member = self._party.active
        question = _("Resign this game, {name}?").format(name=member.view.me)
        await dialogs.choose(self._window, question, _("&Resign"), safe=True)
        await member.play(RESIGN)

    async def stop(self) -> None:
        question = _("End this game here?") if self._cut_off else _("End this game for everyone?")
        await (await self._confirmed(question, _("&Stop"))).ask(actions.Stop())

    async def go_on_without(self, names: Sequence[str]) -> None:
        question = ngettext(
            "Go on without {names}? They will lose their seat.",
            "Go on without {names}? They will lose their seats.",
            len(names),
        )
        decider = await self._confirmed(question.format(names=", ".join(names)), _("&Go On"))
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
        return self._party.first.replica.cut_off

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
        return self._party.decider or self._party.active

    async def take_back(self) -> None:
        """On a shared screen it is the last mover who asks."""
        party = self._party
        moves = party.first.game.moves(party.first.copy.state)
        await ((party.named(moves[-1].player) if moves else None) or party.active).play("takeback")

    async def kick(self, name: str) -> None:
        question = _("Remove {name} from the session?").format(name=name)
        await (await self._confirmed(question, _("&Remove"))).kick(name)

    async def edit_options(self) -> None:
        state = self._host.copy.state
        options = state.options
        form = OptionsForm(options, fixed=self._host.game.fixed_options(state))
        name = _("{game} Options").format(game=title(self._host.game.id))
        await dialogs.accepted(
            dialogs.Form(
                self._window, name, form, check=lambda: changed_options(options, form.values())
            )
        )
        await self.configure(form.values())

    async def add_player(self) -> None:
        first = self._party.first
        name = await dialogs.ask_text(
            self._window,
            _("Add Player on This Computer"),
            _("&Name:"),
            note=_("You will share this window and take turns at it."),
            check=player_name,
        )
        listing = listing_of(first.game, first.copy, secure=bool(first.password), max_members=1)
        if first.address.scheme == "qtgames":
            listing = replace(listing, address=str(first.address))
        joining = self._party.venue.join(listing, name, password=first.password)
        self._party.add(await dialogs.with_progress(self._window, _("Joining\u2026"), joining))

    async def copy_invitation(self, address: Address) -> None:
        first = self._party.first
        text = invitation(address, first.copy.name)
        QGuiApplication.clipboard().setText(text)
        notice = _("Copied {invitation}. A friend can paste it into their lobby.")
        first.tell(Notice(notice.format(invitation=text)))

    async def save(self) -> None:
        kinds = {_("Saved games"): [SUFFIX]}
        name = self._host.copy.name
        await self._host.save(
            await dialogs.ask_file(self._window, _("Save Game"), kinds, save_as=name)
        )

    async def load(self) -> None:
        path = await dialogs.ask_file(self._window, _("Load Game"), {_("Saved games"): [SUFFIX]})
        saved = await self._host.read_for_loading(path)
        await self.as_host(actions.Load(saved, await self._match_seats(saved)))

    async def _match_seats(self, saved: SessionState) -> dict[str, str]:
        """Ask who is who, if as many people are new here as are missing from the saved game."""
        here = {folded(m.name): m.name for m in self._host.copy.seated if m.level is None}
        players = self._host.game.playing(saved.state) or saved.state.players
        missing = [p.name for p in players if not p.bot and not here.pop(folded(p.name), None)]
        if not missing or len(missing) != len(here):
            return {}
        form, boxes = QFormLayout(), {name: QComboBox() for name in missing}
        for place, (name, box) in enumerate(boxes.items()):
            box.addItems(list(here.values()))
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
        kinds, name = {_("Text files"): [".txt"]}, self._party.first.copy.name
        path = await dialogs.ask_file(self._window, _("Save Messages"), kinds, save_as=name)
        write_file(path, f"{text}\n".encode())

    async def settle_before_leaving(self) -> None:
        """Ask those in an unfinished game whether they keep their seats. May be ``Cancelled``."""
        party, first = self._party, self._party.first
        playing = needed(first.game, first.copy)
        mine = [member for member in party.members if member.me.key in playing and not member.gone]
        if not first.features:
            if not first.gone:
                await dialogs.choose(
                    self._window, _("Disconnect, and end the match?"), _("&Disconnect")
                )
        elif mine and first.address.scheme == "local" and not first.game.moves(first.copy.state):
            await self.as_host(actions.Stop())  # Nothing has happened that is worth continuing.
        elif mine:
            question = _("This game is not over. Keep your seat, to continue it later?")
            if await dialogs.choose(self._window, question, _("&Keep Seat"), _("&Resign")):
                await dialogs.with_progress(
                    self._window, _("Resigning\u2026"), _resign(party.active)
                )


async def _resign(member: Membership) -> None:
    while member.me.key in needed(member.game, member.copy):
        position = member.copy.stamp
        with suppress(IllegalMove):  # Someone moved meanwhile, so say it again.
            await member.play(RESIGN)
        if member.copy.stamp == position:
            return


async def export_record(window: QWidget, game: str, state: Any, name: str) -> None:
    kinds = {format.title: [suffix] for suffix, format in records.formats(game).items()}
    path = await dialogs.ask_file(window, _("Export Record"), kinds, save_as=name)
    records.write_record(path, game, state)
