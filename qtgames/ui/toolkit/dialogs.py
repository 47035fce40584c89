"""Dialogs that are awaited rather than run, so the network carries on behind them."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QProgressBar,
    QWidget,
)

from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.ui.toolkit.widgets import Item, caption, column, label

T = TypeVar("T")

_QUICK_S = 0.4
Standard = QDialogButtonBox.StandardButton


class Cancelled(Exception):
    """The person changed their mind. Nothing needs saying."""


async def shown(dialog: QDialog) -> int:
    """Open a dialog and wait for its result. Read its widgets before the next ``await``."""
    finished: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def finish(result: int) -> None:
        if not finished.done():
            finished.set_result(result)

    dialog.finished.connect(finish)
    dialog.open()
    try:
        return await finished
    finally:
        dialog.hide()
        asyncio.get_running_loop().call_soon(discard, dialog)


def discard(widget: QWidget) -> None:
    from shiboken6 import isValid

    if isValid(widget):
        widget.deleteLater()


async def accepted(dialog: QDialog) -> None:
    if not await shown(dialog):
        raise Cancelled


def _box(parent: QWidget | None, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "qtgames", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


async def tell(parent: QWidget | None, text: str, *, error: bool = True, details: str = "") -> None:
    box = _box(parent, text, QMessageBox.Icon.Warning if error else QMessageBox.Icon.Information)
    box.setDetailedText(details)
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    box.setEscapeButton(QMessageBox.StandardButton.Ok)
    await shown(box)


async def choose(parent: QWidget | None, text: str, *choices: str, safe: bool = False) -> int:
    """The index of the choice, or ``Cancelled``. Enter takes the first, or Cancel if ``safe``."""
    box = _box(parent, text, QMessageBox.Icon.Warning if safe else QMessageBox.Icon.Question)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(cancel if safe else buttons[0])
    await shown(box)
    for index, button in enumerate(buttons):
        if box.clickedButton() is button:
            return index
    raise Cancelled


class Form(QDialog):
    """Some fields over OK and Cancel. ``check`` may raise an ``Error``, which keeps it open."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        *items: Item,
        check: Callable[[], object] = lambda: None,
        buttons: Standard = Standard.Ok | Standard.Cancel,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self._check = check
        self._problem = label(wrap=True)
        self._problem.setProperty("refusal", True)
        self._problem.hide()
        self.buttons = QDialogButtonBox(buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(*items, self._problem, self.buttons, margin=16, spacing=10))

    def passes(self) -> bool:
        try:
            self._check()
        except Error as error:
            self._problem.setText(str(error))
            self._problem.show()
            return False
        self._problem.hide()
        return True

    def accept(self) -> None:
        if self.passes():
            super().accept()


async def ask_text(
    parent: QWidget | None,
    title: str,
    prompt: str,
    *,
    text: str = "",
    note: str = "",
    check: Callable[[str], object] = str,
    secret: bool = False,
) -> str:
    field = QLineEdit(text)
    field.selectAll()
    if secret:
        field.setEchoMode(QLineEdit.EchoMode.Password)
    notes = [label(note, muted=True, wrap=True)] if note else []
    items = (caption(prompt, field), field, *notes)
    await accepted(Form(parent, title, *items, check=lambda: check(field.text())))
    return field.text()


async def ask_file(
    parent: QWidget | None, title: str, kinds: dict[str, list[str]], *, save_as: str = ""
) -> Path:
    """``kinds`` gives the suffixes of each kind of file. With ``save_as``, a file to write."""
    dialog = QFileDialog(parent, title)
    filters = {f"{kind} ({' '.join(f'*{s}' for s in ends)})": ends for kind, ends in kinds.items()}
    dialog.setNameFilters(list(filters) if save_as else [*filters, _("All files") + " (*)"])
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(filters.values()))[0])
        dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name][0]))
        dialog.selectFile(file_name(save_as))
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    await accepted(dialog)
    return Path(dialog.selectedFiles()[0])


async def ask_folder(parent: QWidget | None, title: str) -> Path:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    await accepted(dialog)
    return Path(dialog.selectedFiles()[0])


def file_name(text: str) -> str:
    return "".join("_" if c in '/\\:*?"<>|.' else c for c in text)


async def with_progress(
    parent: QWidget,
    text: str,
    work: Awaitable[T],
    *,
    countdown_s: float | None = None,
    share_done: Callable[[], float] | None = None,
) -> T:
    """The result of ``work``. If it takes a while, a dialog says so and offers Cancel."""
    task, began_s = asyncio.ensure_future(work), time.monotonic()
    waiting: asyncio.Future[int] | None = None
    try:
        await asyncio.wait([task], timeout=_QUICK_S)
        if not task.done():
            bar, left = QProgressBar(minimum=0, maximum=0, textVisible=False), label(muted=True)
            bar.setAccessibleName(text)
            bar.setMaximum(100 if share_done else 0)
            left.setVisible(countdown_s is not None)
            form = Form(
                parent, "qtgames", label(text, wrap=True), bar, left, buttons=Standard.Cancel
            )
            waiting = asyncio.ensure_future(shown(form))
            while not task.done() and not waiting.done():
                left_s = max(0, math.ceil((countdown_s or 0) - (time.monotonic() - began_s)))
                left.setText(_("Giving up in {seconds} s").format(seconds=left_s))
                if share_done is not None:
                    bar.setValue(round(100 * share_done()))
                either: list[asyncio.Future[object]] = [task, waiting]  # type: ignore[list-item]
                await asyncio.wait(either, timeout=0.25, return_when=asyncio.FIRST_COMPLETED)
    finally:
        if waiting is not None:
            waiting.cancel()
        if task.cancel():
            await asyncio.wait([task])
    if task.cancelled():
        raise Cancelled
    return task.result()
