"""The prompt for an invitation. It is no dialog, so it never takes the keyboard or a click."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from qtgames.common.i18n import _
from qtgames.ui.toolkit.avatars import avatar
from qtgames.ui.toolkit.widgets import ElidedLabel, button, column, label, row, scaled

_AVATAR = QSize(30, 30)


class InvitationPrompt(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("invitation")
        self._picture, self.text, self.detail = label(), ElidedLabel(), ElidedLabel()
        self.text.setFont(scaled(self.font(), 1, bold=True))
        for line in (self.text, self.detail):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.join, self.ignore = button(_("J&oin"), primary=True), button(_("I&gnore"))
        words = column(self.text, self.detail, spacing=0)
        whole = row(self._picture, (words, 1), self.join, self.ignore)
        whole.setContentsMargins(8, 3, 7, 3)
        self.setLayout(whole)
        self.hide()

    def offer(self, sender: str, game: str, detail: str) -> None:
        text = _("{name} invites you to play {game}").format(name=sender, game=game)
        is_news = self.isHidden() or text != self.text.text()
        self.text.setText(text)
        self.detail.setText(detail)
        self.setAccessibleName(text)
        self.join.setAccessibleDescription(f"{text}. {detail}")
        self._picture.setPixmap(avatar(sender).pixmap(_AVATAR, self.devicePixelRatio()))
        self.show()
        if is_news:
            # Its enumerations are slow to build, which would delay the first paint.
            from PySide6.QtGui import QAccessible, QAccessibleEvent

            QApplication.alert(self.window())
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))
