"""The dialog in which an organiser enters a program."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import unused_name
from qtgames.games.catalogue import entry
from qtgames.games.values import LEVELS
from qtgames.hosting.programs.program import Program
from qtgames.tournament import changes
from qtgames.tournament.state import Entrant, Tournament
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import fields, label
from qtgames.ui.toolkit.wording import level_name

Draft = list[object]


def _kinds(game: str) -> list[tuple[str, str, str, str]]:
    """Each with its title, its ``Program.kind``, how it is reached, and advice."""
    kinds = [(_("Built-in bot"), "bot", "level", "")] if entry(game).bot else []
    if entry(game).engine_bot:
        kinds.append((_("Gomocup engine"), "engine", "command", _("It is started for each game.")))
    if game in ("gomoku", "tictactoe"):
        address = _("It is started for each game, with a host and a port as its last arguments.")
        own = _("It gets a port of its own, which its author's program calls for each game.")
        kinds.append((_("Classic program, run here"), "caller", "command", address))
        kinds.append((_("Classic program, run by its author"), "caller", "", own))
    if game == "tictactoe":
        port = _("It is started for each game, with a port as its last argument.")
        kinds.append((_("Classic server, run here"), "server", "command", port))
        kinds.append((_("Classic server, run by its author"), "server", "address", ""))
    return kinds


class AddProgramDialog(dialogs.Form):
    def __init__(self, parent: QWidget, tournament: Tournament, draft: Draft | None = None) -> None:
        """``draft`` is what was typed for a program that was then refused."""
        self._tournament, self._kinds = tournament, _kinds(tournament.game)
        self.kind, self.level = QComboBox(), QComboBox()
        self.kind.addItems([title for title, *_rest in self._kinds])
        for level in LEVELS:
            self.level.addItem(level_name(level), level)
        self.level.setCurrentIndex(LEVELS.index("medium"))
        self.name, self.author = (QLineEdit(maxLength=limits.PLAYER_NAME_CHARS) for _n in range(2))
        self.command, self.host = QLineEdit(), QLineEdit()
        self.port = QSpinBox(minimum=1, maximum=65_535)
        self.from_one = QCheckBox(_("It counts rows and columns &from 1"))
        self._advice = label(muted=True, wrap=True)
        self._form = fields(
            (_("&Kind:"), self.kind),
            (_("&Level:"), self.level),
            (_("Co&mmand:"), self.command),
            (_("&Host:"), self.host),
            (_("&Port:"), self.port),
            (_("&Name:"), self.name),
            (_("&Author:"), self.author),
        )
        scripts = label(_("A Python script enters by itself, as a person does."), muted=True)
        parts = self._form, self.from_one, self._advice, None, scripts
        super().__init__(parent, _("Add a Program"), *parts, check=self._check_entry)
        self.buttons.button(dialogs.Standard.Ok).setText(_("A&dd"))
        for (field, name), value in zip(self._fields(), draft or (), strict=False):
            field.setProperty(name, value)
        for box in (self.kind, self.level):
            box.currentIndexChanged.connect(lambda: self._follow_kind())
        self._follow_kind()
        self.setMinimumWidth(480)

    def draft(self) -> Draft:
        return [field.property(name) for field, name in self._fields()]

    def _fields(self) -> list[tuple[QWidget, str]]:
        texts = ((field, "text") for field in (self.name, self.author, self.command, self.host))
        return [
            (self.kind, "currentIndex"),
            (self.port, "value"),
            (self.from_one, "checked"),
            *texts,
        ]

    def entrant(self) -> Entrant:
        name = self.name.text().strip() or self.name.placeholderText()
        author = self.author.text().strip() if self._form.isRowVisible(self.author) else ""
        return Entrant(name or author, "program", author if name else "")

    def program(self) -> Program:
        _title, kind, way, _advice = self._kinds[self.kind.currentIndex()]
        ways: dict[str, dict[str, Any]] = {
            "level": {"level": self.level.currentData()},
            "command": {"command": self.command.text().strip()},
            "address": {"host": self.host.text().strip(), "port": self.port.value()},
        }
        chosen = {"kind": kind, **ways.get(way, {})}
        return Program(**chosen, base=1 if self._has_base and self.from_one.isChecked() else 0)

    @property
    def _has_base(self) -> bool:
        return (self._kinds[self.kind.currentIndex()][1], self._tournament.game) == (
            "caller",
            "gomoku",
        )

    def _check_entry(self) -> None:
        if self._form.isRowVisible(self.command) and not self.command.text().strip():
            raise Refused(_("Type the command that starts the program."))
        changes.enter(self._tournament, self.entrant())

    def _follow_kind(self) -> None:
        _title, _kind, way, advice = self._kinds[self.kind.currentIndex()]
        needs = {self.level: "level", self.command: "command", self.host: "address"}
        for field, needed_for in (*needs.items(), (self.port, "address")):
            self._form.setRowVisible(field, way == needed_for)
        self._form.setRowVisible(self.author, way != "level")
        self.from_one.setVisible(self._has_base)
        self._advice.setText(advice)
        taken = (one.name for one in self._tournament.entrants)
        usual = _("Computer, {level}").format(level=self.level.currentText())
        self.name.setPlaceholderText(unused_name(str(usual), taken) if way == "level" else "")
