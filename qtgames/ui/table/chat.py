"""Chat, to everyone or to one member."""

from collections import deque
from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from qtgames.client.transcript import Message, TranscriptLine
from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import column, keep_to_end, row

Span = tuple[str, str]
"""Some text, and its style: "plain", "name", "quiet" or "fault"."""


class Log(QPlainTextEdit):
    """Lines of plain text that keep to the end unless the reader has scrolled back."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAcceptDrops(False)
        self.setAccessibleName(name)
        self.setMaximumBlockCount(limits.CHAT_LINES)
        self.setMinimumHeight(1)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._lines: deque[Sequence[Span]] = deque(maxlen=limits.CHAT_LINES)
        keep_to_end(self.verticalScrollBar())
        theme().changed.connect(self._restyle)

    def add(self, *spans: Span) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if self._lines:
            cursor.insertBlock()
        self._lines.append(spans)
        for text, style in spans:
            # Indented, so that a second line cannot pass for someone else's message.
            cursor.insertText("\n    ".join(text.splitlines()), _format(style))

    def empty(self) -> None:
        self._lines.clear()
        self.clear()

    def _restyle(self) -> None:
        lines = list(self._lines)
        self.empty()
        for spans in lines:
            self.add(*spans)


def _format(style: str) -> QTextCharFormat:
    colours, made = theme().colours, QTextCharFormat()
    inks = {"name": colours.accent, "quiet": colours.muted, "fault": colours.danger}
    made.setForeground(QColor(inks.get(style, colours.text)))
    made.setFontWeight(QFont.Weight.Bold if style == "name" else QFont.Weight.Normal)
    return made


def _heading(message: Message) -> str:
    who = _("{sender} to {reader}, privately:") if message.private else _("{sender}:")
    return who.format(sender=message.sender, reader=message.to)


def as_text(lines: Iterable[TranscriptLine]) -> str:
    """Messages and notices together, as they are saved."""
    texts = (
        f"{_heading(one)} {one.text}" if isinstance(one, Message) else one.text for one in lines
    )
    return "\n".join("\n    ".join(text.splitlines()) for text in texts)


class ChatPane(QWidget):
    sent = Signal(str, object)
    """The text, and whom it is for: a name, or None for everyone."""
    done = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.log = Log(_("Messages"))
        self.entry = QLineEdit(maxLength=limits.CHAT_CHARS)
        self.entry.setAcceptDrops(False)
        self.entry.setAccessibleName(_("Message"))
        self.entry.returnPressed.connect(self._send)
        self.reader = QComboBox(minimumContentsLength=7)
        self.reader.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.reader.setAccessibleName(_("Send to"))
        self.reader.addItem(_("Everyone"), None)
        self._readers: list[str] = []
        self.setLayout(
            column((self.log, 1), row(self.reader, (self.entry, 1), spacing=4), spacing=4)
        )

    def add(self, message: Message) -> None:
        self.log.add((_heading(message) + " ", "name"), (message.text, "plain"))

    def offer(self, readers: Sequence[str], closed_because: str) -> None:
        self.entry.setPlaceholderText(closed_because or _("Say something"))
        self.entry.setEnabled(not closed_because)
        self.reader.setEnabled(not closed_because)
        # A reader who has gone stays chosen, or a private line would be sent to everyone.
        chosen = self.reader.currentData()
        wanted = [*readers, *([chosen] if chosen is not None and chosen not in readers else [])]
        if wanted != self._readers:
            self._readers = wanted
            while self.reader.count() > 1:
                self.reader.removeItem(1)
            for name in wanted:
                self.reader.addItem(name, name)
            self._address(chosen)

    def _address(self, name: str | None) -> None:
        self.reader.setCurrentIndex(self._readers.index(name) + 1 if name in self._readers else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.done.emit()

    def _send(self) -> None:
        if (text := self.entry.text()).strip():
            self.entry.clear()
            self.sent.emit(text, self.reader.currentData())
