"""What happened, as against what people said: a log, and a banner for what must not be missed."""

from qtgames.client.transcript import Notice
from qtgames.common.i18n import _
from qtgames.ui.boards.base import Board
from qtgames.ui.table.banner import BannerButton, BannerFrame
from qtgames.ui.table.chat import Log
from qtgames.ui.table.status import StatusBar


class Notices:
    def __init__(self, board: Board, bar: StatusBar) -> None:
        self.log, self.banner = Log(_("Events")), BannerFrame(board)
        self._bar = bar
        self._unread: list[str] = []
        self._held = False

    def add(self, notice: Notice) -> None:
        self.log.add((notice.text, "fault" if notice.important else "quiet"))
        self._dismiss(notice.ends)
        if not notice.important:
            self._bar.mention(notice.text)
        elif notice.text not in self._unread:
            self._unread.append(notice.text)
            self._show()

    def hold(self, held: bool) -> None:
        """Keep the banner back while a more pressing one needs the room."""
        self._held = held
        self._show()

    def _dismiss(self, text: str) -> None:
        if text in self._unread:
            self._unread.remove(text)
            self._show()

    def _show(self) -> None:
        text = self._unread[-1] if self._unread and not self._held else ""
        self.banner.show_banner(text, [BannerButton(_("Dismiss"), lambda: self._dismiss(text))])
