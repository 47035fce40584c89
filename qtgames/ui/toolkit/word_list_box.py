"""Choosing a word list: the built-in one, one that was used before, or a file."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QWidget

from qtgames.client.options_draft import OptionsDraft
from qtgames.client.word_lists import BUILT_IN, compile_list, used_before
from qtgames.common.i18n import _, ngettext
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import button, row

_SUFFIXES = [".txt", ".dic", ".csv", ".tsv", ".lst"]
_LEAST_CHARS = 16


class WordListBox(QWidget):
    def __init__(self, draft: OptionsDraft, change: Callable[[Mapping[str, Any]], None]) -> None:
        super().__init__()
        self._draft, self._change = draft, change
        self._choices: list[Mapping[str, Any]] = []
        self._shown: object = None
        self.lists = QComboBox(minimumContentsLength=_LEAST_CHARS)
        self.lists.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._jobs = Jobs(self)
        self._reading: asyncio.Task[None] | None = None
        self.file = button(_("&File\u2026"), self._choose_file)
        self.file.setToolTip(_("Play by a word list of your own"))
        self.setLayout(row((self.lists, 1), self.file, spacing=4))
        self.setFocusProxy(self.lists)
        self.lists.currentIndexChanged.connect(lambda place: change(self._choices[place]))

    def show_draft(self) -> None:
        values = self._draft.values
        language, digest, name = (values[n] for n in ("language", "word_list", "word_list_name"))
        if (language, digest, name) == self._shown:
            return
        self._shown = language, digest, name
        choices: dict[str, tuple[str, Mapping[str, Any]]] = {"": (_("Built-in"), BUILT_IN)}
        for one in used_before(language):
            text = ngettext("{name} ({count} word)", "{name} ({count} words)", one.words)
            choices[one.digest] = text.format(name=one.name, count=f"{one.words:,}"), one.options
        # The table's may have come from another host.
        choices.setdefault(digest, (name, {"word_list": digest, "word_list_name": name}))
        self._choices = [options for _text, options in choices.values()]
        self.lists.blockSignals(True)
        self.lists.clear()
        self.lists.addItems([text for text, _options in choices.values()])
        self.lists.setCurrentIndex(list(choices).index(digest))
        self.lists.blockSignals(False)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._reading is not None and not event.spontaneous():
            self._reading.cancel()

    def _choose_file(self) -> None:
        if self._reading is None or self._reading.done():
            self._reading = self._jobs.run(self._read_file)

    async def _read_file(self) -> None:
        path = await dialogs.ask_file(self, _("Use a Word List"), {_("Word lists"): _SUFFIXES})
        shares = [0.0]
        word_list, report = await dialogs.with_progress(
            self,
            _("Reading {name}\u2026").format(name=path.name),
            compile_list(path, self._draft.values["language"], shares.append),
            share_done=lambda: shares[-1],
        )
        sent = _("The list will be sent to everyone at the table, and to its server if it has one.")
        text = "\n\n".join(filter(None, (report.summary, "\n".join(report.details), sent)))
        await dialogs.choose(self, text, _("&Use This List"))
        self._change(word_list.options)
