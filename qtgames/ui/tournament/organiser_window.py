"""A server's tournaments, for whoever runs it."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QCheckBox

from qtgames.client import tournament_texts as texts
from qtgames.client.sources import SessionSource
from qtgames.client.tournaments import TournamentListing
from qtgames.common.errors import Refused
from qtgames.common.i18n import _, pgettext
from qtgames.common.names import unused_name
from qtgames.hosting.programs.program import Program
from qtgames.hosting.programs.runner import FailedTrial
from qtgames.hosting.server.server import Server
from qtgames.hosting.server.tournaments.organiser import Organiser
from qtgames.tournament.state import Entrant, Winner
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Job, Jobs
from qtgames.ui.toolkit.widgets import action, button, column, label, literal
from qtgames.ui.toolkit.window import Window
from qtgames.ui.tournament.add_program import AddProgramDialog
from qtgames.ui.tournament.fault_dialog import FaultDialog
from qtgames.ui.tournament.new_tournament import NewTournamentDialog
from qtgames.ui.tournament.window import TournamentWindow

_REDRAW_S = 0.1


async def ask_for_tournament(parent: Window, jobs: Jobs, server: Server) -> str:
    """Makes one, and returns its id."""
    tournaments = server.tournaments
    name = unused_name(_("Tournament"), (one.tournament.name for one in tournaments.listings()))
    dialog = NewTournamentDialog(parent, jobs, name, tournaments.check_room_for)
    await dialogs.accepted(dialog)
    return await tournaments.create(dialog.tournament(), dialog.timing())


class OrganiserWindow(TournamentWindow):
    def __init__(
        self,
        navigator: Navigator,
        server: Server,
        source: SessionSource,
        project: Callable[[Window], object],
    ) -> None:
        """The server has a tournament. The window closes when it has none, or stops."""
        super().__init__("organiser", navigator, source)
        self._server = server
        self._programs: Mapping[str, Program] = {}
        self.start = button("", self._job(self._start_round), primary=True)
        self.automatic = QCheckBox(_("Rounds run b&y themselves"))
        self.automatic.clicked.connect(lambda on: self.jobs.run(partial(self._set_automatic, on)))
        self.correct = button(_("&Set Result…"), self._job(self._correct))
        self.add = button(_("&Add Program…"), self._job(self._add_program))
        self.withdraw = button("", self._job(self._withdraw_or_reinstate))
        self.about = label(wrap=True)
        """The chosen entrant."""
        board = self.board
        board.under_standings.addWidget(self.about)
        board.heading_buttons.addWidget(button(_("Pro&jector"), lambda: project(self)))
        self.another = button(_("&New…"), self._job(self._new), primary=True)
        board.heading_buttons.addWidget(self.another)
        board.heading_buttons.addLayout(column(self.start, self.automatic, spacing=4))
        board.game_buttons.insertWidget(1, self.correct)
        for one in (self.withdraw, self.add):
            board.entrant_buttons.addWidget(one)
        self._make_menu()
        self._refresh()
        self.jobs.run(self._follow)

    def _make_menu(self) -> None:
        menu = self.menuBar().addMenu(_("&Tournament"))
        self.new = action(self, _("&New…"), self._job(self._new), "Ctrl+N")
        self.export = action(self, _("&Export…"), self._job(self._export), "Ctrl+E")
        self.end = action(self, _("Pair No &More Rounds…"), self._job(self._end))
        self.delete = action(self, _("&Delete…"), self._job(self._delete))
        menu.addAction(self.new)
        self.others = menu.addMenu(_("&Show"))
        self.others.aboutToShow.connect(self._list_others)
        menu.addAction(self.export)
        menu.addSeparator()
        menu.addActions([self.end, self.delete])
        menu.addSeparator()
        menu.addAction(action(self, _("&Close"), self.close))
        self.board.entrant_buttons.insertWidget(0, button(_("E&xport…"), self.export.trigger))

    def _job(self, job: Job) -> Callable[[], None]:
        return partial(self.jobs.once, job)

    @property
    def _organiser(self) -> Organiser:
        return self._server.tournaments.organiser(self.listing.id)

    def show_tournament(self, id: str) -> None:
        self.id = id
        self._refresh()

    async def _follow(self) -> None:
        tournaments = self._server.tournaments

        def state() -> object:
            return [(one, tournaments.organiser(one.id).trouble) for one in tournaments.listings()]

        async for listings in self._server.changes.values(state):
            if not listings:
                break
            self._refresh()
            await asyncio.sleep(_REDRAW_S)
        self.close()

    def _refresh(self) -> None:
        if listings := self._server.tournaments.listings():
            unfinished = [one for one in listings if not one.tournament.finished]
            listing = next((one for one in listings if one.id == self.id), None)
            listing = listing or (unfinished or listings)[0]
            self._programs = self._server.tournaments.organiser(listing.id).programs()
            self._show(listing)
            self.board.status.setText(self._advice(listing))
            self.board.show_problem(self._organiser.trouble)

    def _advice(self, listing: TournamentListing) -> str:
        tournament = listing.tournament
        if tournament.closed or tournament.unplayed() or (listing.automatic and tournament.rounds):
            return texts.status(listing)
        if tournament.rounds:
            return _("Every game has a result. Latecomers can still enter.")
        return _("People enter from their lobby or browser. Start when everyone is listed.")

    def _enable_buttons(self) -> None:
        super()._enable_buttons()
        if (listing := self.board.listing) is None:
            return
        tournament, slot, name = (
            listing.tournament,
            self.board.chosen_game,
            self.board.chosen_entrant,
        )
        self.start.setText(_("Start &Round {round}").format(round=len(tournament.rounds) + 1))
        self.start.setEnabled(not tournament.unplayed() and len(tournament.active) > 1)
        self.automatic.setChecked(listing.automatic)
        for one in (self.start, self.automatic, self.add):
            one.setVisible(not tournament.closed)
        self.another.setVisible(tournament.finished)
        self.end.setEnabled(not tournament.closed)
        self.correct.setEnabled(bool(slot and (game := tournament.pairing(slot)) and game.second))
        entrant = tournament.entrant(name) if name else None
        self.withdraw.setText(
            _("Let &Back In")
            if entrant and entrant.withdrawn
            else pgettext("someone else", "W&ithdraw")
        )
        self.withdraw.setEnabled(entrant is not None)
        self.withdraw.setVisible(not tournament.finished)
        program = self._programs.get(name or "")
        self.about.setText(self._where_to_call(name or "", program))
        self.about.setVisible(bool(self.about.text()))

    def _list_others(self) -> None:
        self.others.clear()
        group = QActionGroup(self.others)
        for one in self._server.tournaments.listings():
            text = literal(f"{one.tournament.name} \N{MIDDLE DOT} {texts.summary(one)}")
            item = action(self.others, text, partial(self.show_tournament, one.id), checkable=True)
            item.setChecked(one.id == self.id)
            self.others.addAction(group.addAction(item))

    async def _new(self) -> None:
        self.show_tournament(await ask_for_tournament(self, self.jobs, self._server))

    async def _start_round(self) -> None:
        rounds = len(self.listing.tournament.rounds)
        await self._organiser.start_round()
        self._refresh()
        if len(self.listing.tournament.rounds) == rounds:
            text = _("Another round would repeat a pairing, so the tournament has finished.")
            await dialogs.tell(self, text, error=False)

    async def _set_automatic(self, on: bool) -> None:
        try:
            await self._organiser.set_automatic(on)
        finally:
            self._refresh()

    async def _correct(self) -> None:
        slot, organiser = self.board.chosen_game, self._organiser
        if slot is None or (game := self.listing.tournament.pairing(slot)) is None:
            return
        question = (
            _("What is the result of {first} against {second}?")
            if game.result
            else _("What is the result of {first} against {second}? This ends their game.")
        )
        wins = [_("{name} Wins").format(name=literal(name)) for name in game.names]
        choices: dict[Winner, str] = {
            "first": wins[0],
            "second": wins[1],
            "draw": _("&Draw"),
            "neither": _("&No Points"),
        }
        text = question.format(first=game.first, second=game.second)
        choice = await dialogs.choose(self, text, *choices.values(), safe=True)
        await organiser.correct(slot, list(choices)[choice])

    async def _add_program(self) -> None:
        organiser = self._organiser
        dialog = AddProgramDialog(self, self.listing.tournament)
        while True:
            await dialogs.accepted(dialog)
            draft, entrant, program = dialog.draft(), dialog.entrant(), dialog.program()
            try:
                program = await self._try_and_add(organiser, entrant, program)
                break
            except Refused as refusal:
                await dialogs.tell(self, str(refusal))
            except dialogs.Cancelled:
                pass
            dialog = AddProgramDialog(self, self.listing.tournament, draft)
        if where := self._where_to_call(entrant.name, program):
            await dialogs.tell(self, where, error=False)

    async def _try_and_add(
        self, organiser: Organiser, entrant: Entrant, program: Program
    ) -> Program:
        add = partial(organiser.add_program, entrant.name, entrant.author, program)
        trying = _("Trying the program…")
        try:
            return await dialogs.with_progress(self, trying, add(strict=True))
        except FailedTrial as failure:
            cause = _("{name} failed a trial run. {cause}").format(name=entrant.name, cause=failure)
            await dialogs.accepted(
                FaultDialog(self, cause, failure.transcript, accept=_("&Add Anyway"))
            )
        return await dialogs.with_progress(self, trying, add())

    def _where_to_call(self, name: str, program: Program | None) -> str:
        if program is None or program.kind != "caller" or not program.is_remote:
            return ""
        text = _("For each game, {name} is to call {host} on port {port}.")
        return text.format(name=name, host=self._server.addresses()[0].host, port=program.port)

    async def _withdraw_or_reinstate(self) -> None:
        name, organiser = self.board.chosen_entrant, self._organiser
        if name is None or (entrant := self.listing.tournament.entrant(name)) is None:
            return
        if entrant.withdrawn:
            await organiser.reinstate(name)
            return
        if self.listing.tournament.rounds:
            question = _("Withdraw {name}? They keep their points, and lose any game in progress.")
            await dialogs.choose(
                self, question.format(name=name), pgettext("someone else", "&Withdraw"), safe=True
            )
        await organiser.withdraw(name)

    async def _export(self) -> None:
        organiser, name = self._organiser, self.listing.tournament.name
        parent = await dialogs.ask_folder(self, _("Export the Tournament Into"))
        folder, problems = await dialogs.with_progress(
            self, _("Exporting…"), organiser.export(parent, dialogs.file_name(name))
        )
        text = (
            _("The standings and results are in {folder}, but some games could not be written.")
            if problems
            else _("The standings, the results and every game are in {folder}.")
        )
        await dialogs.tell(
            self, text.format(folder=folder), error=bool(problems), details="\n".join(problems)
        )

    async def _end(self) -> None:
        organiser = self._organiser
        question = _("End the tournament once the games in progress are over?")
        await dialogs.choose(self, question, _("&End It"), safe=True)
        await organiser.close()

    async def _delete(self) -> None:
        listing = self.listing
        question = _("Delete “{name}” for good, with its results and games?")
        text = question.format(name=listing.tournament.name)
        await dialogs.choose(self, text, _("&Delete"), safe=True)
        await self._server.tournaments.delete(listing.id)
