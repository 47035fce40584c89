"""What the keys do to the draft, the swap and the cover."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from qtgames.client.scrabble.editor import PlayEditor
from qtgames.games.scrabble.tile_sets import BLANK
from qtgames.ui.boards.scrabble.blank import letter_of

_Key, _Held = Qt.Key, Qt.KeyboardModifier
ENTER = (_Key.Key_Return, _Key.Key_Enter)
MODIFIERS = (_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_Meta)
_COMMAND = _Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier
_ARROWS: dict[int, tuple[bool, int]] = {
    _Key.Key_Left: (True, -1),
    _Key.Key_Right: (True, 1),
    _Key.Key_Up: (False, -1),
    _Key.Key_Down: (False, 1),
}


def press(editor: PlayEditor, event: QKeyEvent) -> bool:
    """Whether the key meant anything. May raise ``IllegalMove``."""
    key, letter = event.key(), letter_of(event)
    if event.modifiers() & _COMMAND:
        return False
    if key in _ARROWS:  # Also for a watcher, who can then hear the board read out.
        editor.move_caret(*_ARROWS[key])
    elif editor.covered:
        # Not Enter: pressed twice for one play, it would show the next player's tiles.
        if key == _Key.Key_Space:
            editor.uncover()
    elif editor.swapping is not None:
        if key == _Key.Key_Escape:
            editor.cancel_swap()
        elif key == _Key.Key_Backspace:
            editor.clear_swap()
        elif letter or event.text() == BLANK:
            editor.pick_for_swap(letter or BLANK)
    elif not editor.can_draft:
        return False
    elif letter:
        # Shift itself, not the case of the letter, so that Caps Lock spends no blank.
        editor.type_letter(letter, blank=bool(event.modifiers() & _Held.ShiftModifier))
    elif key == _Key.Key_Space:
        editor.turn_caret()
    elif key == _Key.Key_Backspace:
        editor.backspace()
    elif key == _Key.Key_Delete and editor.caret:
        editor.recall(editor.caret.square)
    elif key == _Key.Key_Escape:
        editor.escape()
    else:
        return False
    return True
