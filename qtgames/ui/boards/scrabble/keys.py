"""What the keys do to the draft, the swap and the cover."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from qtgames.games.scrabble.rules.tiles import BLANK
from qtgames.ui.boards.scrabble import typist
from qtgames.ui.boards.scrabble.blank import letter_of
from qtgames.ui.boards.scrabble.desk import Desk

_Key, _Held = Qt.Key, Qt.KeyboardModifier
ENTER = (_Key.Key_Return, _Key.Key_Enter)
_COMMAND = _Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier
_ARROWS: dict[int, tuple[bool, int]] = {
    _Key.Key_Left: (True, -1),
    _Key.Key_Right: (True, 1),
    _Key.Key_Up: (False, -1),
    _Key.Key_Down: (False, 1),
}


def press(desk: Desk, event: QKeyEvent) -> bool:
    """Whether the key meant anything. May raise ``IllegalMove``."""
    key, letter = event.key(), letter_of(event)
    if event.modifiers() & _COMMAND:
        return False
    if key in _ARROWS:  # Also for a watcher, who can then hear the board read out.
        typist.move(desk, *_ARROWS[key])
    elif desk.covered:
        # Not Enter: pressed twice for one play, it would show the next player's tiles.
        desk.covered = key != _Key.Key_Space
    elif desk.swapping is not None:
        if key == _Key.Key_Escape:
            desk.swapping = None
        elif key == _Key.Key_Backspace:
            desk.swapping.clear()
        elif letter or event.text() == BLANK:
            typist.pick_for_swap(desk, letter or BLANK)
    elif not desk.can_draft:
        return False
    elif letter:
        # Shift itself, not the case of the letter, so that Caps Lock spends no blank.
        typist.type_letter(desk, letter, blank=bool(event.modifiers() & _Held.ShiftModifier))
    elif key == _Key.Key_Space:
        typist.turn(desk)
    elif key == _Key.Key_Backspace:
        typist.backspace(desk)
    elif key == _Key.Key_Delete and desk.caret:
        desk.hand.recall([desk.caret.square])
    elif key == _Key.Key_Escape:
        desk.caret = desk.caret if desk.hand.laid else None
        desk.take_up()
    else:
        return False
    return True
