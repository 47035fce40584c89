"""What lies under the viewer's board: the status, the timeline and the buttons that step."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from qtgames.client.review.trial import Trial
from qtgames.common.i18n import _
from qtgames.ui.table.action_bar import step_button
from qtgames.ui.table.status import StatusLine
from qtgames.ui.toolkit.flow_layout import FlowLayout
from qtgames.ui.toolkit.icons import line_icon
from qtgames.ui.toolkit.widgets import ActionButton, action, column, label, panel, row
from qtgames.ui.viewer.timeline import Timeline

_ALL_THE_WAY = 10_000
_STEPS = {
    "first": (_("&First Position"), "Home", -_ALL_THE_WAY),
    "previous": (_("&Previous Move"), "Left", -1),
    "next": (_("&Next Move"), "Right", 1),
    "last": (_("&Last Position"), "End", _ALL_THE_WAY),
}


class Controls(QWidget):
    def __init__(
        self,
        status: StatusLine,
        boards: Sequence[QAction],
        end_trial: QAction,
        step: Callable[[int], None],
    ) -> None:
        """``boards`` are the game's own buttons, which are there while moves are being tried."""
        super().__init__()
        self.timeline, self.counter = Timeline(), label(muted=True)
        self.steps = {
            name: action(self, text, partial(step, by))
            for name, (text, _keys, by) in _STEPS.items()
        }
        flow = FlowLayout()
        for command in (*boards, end_trial):
            flow.addWidget(ActionButton(command, self))
        self._trying = panel(flow)
        buttons = [step_button(one) for one in self.steps.values()]
        top = row((status, 1), *buttons, self.counter, spacing=2)
        self.setLayout(column(top, self.timeline, self._trying, spacing=2))

    def stack(self, stacked: bool) -> None:
        """In the side column there is no room for the counter."""
        self.counter.setVisible(not stacked)

    def show_position(self, position: int, trial: Trial | None) -> None:
        last = self.timeline.maximum()
        self.counter.setText(
            f"{trial.position} + {trial.made}" if trial else f"{position} / {last}"
        )
        self.counter.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{last} / {last} "))
        self.timeline.setVisible(trial is None)
        self._trying.setVisible(trial is not None)
        back, on = (trial.made > 0, trial.can_redo) if trial else (True, True)
        for name, (_text, keys, by) in _STEPS.items():
            step = self.steps[name]
            step.setIcon(line_icon(name))
            step.setEnabled(on if by > 0 else back)
            # The board needs the plain arrows while it can be played on.
            step.setShortcut(QKeySequence(f"Alt+{keys}" if trial else keys))
