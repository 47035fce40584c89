"""What the keys do to the draft, the swap and the cover."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from qtgames.client.scrabble.editor import PlayEditor
from qtgames.client.scrabble.keyboard import KeyboardEntry
from qtgames.games.scrabble.tile_sets import ENGLISH, TileSet

_Key, _Held = Qt.Key, Qt.KeyboardModifier
ENTER = (_Key.Key_Return, _Key.Key_Enter)
MODIFIERS = (_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_AltGr, _Key.Key_Meta)
_COMMAND = _Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier
_ARROWS: dict[int, tuple[bool, int]] = {
    _Key.Key_Left: (True, -1),
    _Key.Key_Right: (True, 1),
    _Key.Key_Up: (False, -1),
    _Key.Key_Down: (False, 1),
}


def press(editor: PlayEditor, entry: KeyboardEntry, event: QKeyEvent) -> bool:
    """Whether the key meant anything. May raise ``IllegalMove``."""
    key, held = event.key(), event.modifiers()
    # Ł is typed with AltGr, which Windows reports as Ctrl and Alt, and on macOS with Option.
    if held & _COMMAND and not (held & _Held.AltModifier and not event.text().isascii()):
        return False
    # Shift itself, not the case of the letter, so that Caps Lock spends no blank.
    if entry.type(event.text(), blank=bool(held & _Held.ShiftModifier)):
        return True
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
    elif not editor.can_draft:
        return False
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


class ComposedText(QObject):
    """Hears what dead keys and input methods type, which never comes as a key press."""

    def __init__(self, parent: QWidget, typed: Callable[[str, bool], object]) -> None:
        """``typed`` is given the text, and whether it was typed with Shift."""
        super().__init__(parent)
        self._typed = typed

    def listen_to(self, widget: QWidget, tiles: TileSet) -> None:
        """Not in English, where an input method for Chinese, say, would only swallow the keys."""
        enabled = Qt.WidgetAttribute.WA_InputMethodEnabled
        if (wanted := tiles is not ENGLISH) != widget.testAttribute(enabled):
            widget.setAttribute(enabled, wanted)
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QInputMethodEvent) and (text := event.commitString())):
            return False
        shift = QGuiApplication.queryKeyboardModifiers() & _Held.ShiftModifier
        self._typed(text, text.isupper() and bool(shift))
        return True
