"""Why a program failed, over its transcript."""

from PySide6.QtGui import QFontDatabase, QShowEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import label


class FaultDialog(dialogs.Form):
    def __init__(self, parent: QWidget, cause: str, transcript: str, *, accept: str = "") -> None:
        """With ``accept`` it is a question, and that is the answer which goes ahead."""
        self.cause, self.transcript = label(cause, wrap=True), QPlainTextEdit(readOnly=True)
        self.transcript.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.transcript.setAccessibleName(cause)
        self.transcript.setPlainText(transcript.rstrip())
        kinds = dialogs.Standard
        buttons = kinds.Ok | kinds.Cancel if accept else kinds.Ok
        super().__init__(parent, "qtgames", self.cause, (self.transcript, 1), buttons=buttons)
        if accept:
            self.buttons.button(kinds.Ok).setText(accept)
            self.buttons.button(kinds.Cancel).setDefault(True)
        self.resize(parent.size() * 0.75)

    def showEvent(self, event: QShowEvent) -> None:
        """What went wrong is in the last lines."""
        super().showEvent(event)
        self.transcript.moveCursor(QTextCursor.MoveOperation.End)
