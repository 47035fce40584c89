"""The caret and the rack in words, for screen readers."""

from qtgames.client.scrabble.editor import PlayEditor
from qtgames.common.i18n import _, again
from qtgames.games.scrabble.rules.board import Premium, premium
from qtgames.games.scrabble.tile_sets import BLANK, plain

_PREMIUMS = {
    Premium(2, 1): _("double letter"),
    Premium(3, 1): _("triple letter"),
    Premium(1, 2): _("double word"),
    Premium(1, 3): _("triple word"),
}


def spoken_tile(letter: str) -> str:
    if letter == BLANK:
        return _("blank")
    letter = plain(letter)
    return _("blank {letter}").format(letter=letter.upper()) if letter.islower() else letter


def spoken_caret(editor: PlayEditor) -> str:
    if editor.caret is None:
        return ""
    square, across = editor.caret
    if letter := editor.letter_on(square):
        content = spoken_tile(letter)
    else:
        content = again(_PREMIUMS.get(premium(square), _("empty")))
    text = _("{square}, {content}, across") if across else _("{square}, {content}, down")
    return text.format(square=str(square).upper(), content=content)


def spoken_rack(editor: PlayEditor) -> str:
    if editor.covered:
        return _("The rack of {name} is covered. Press Space to see it.").format(name=editor.owner)
    tiles = ", ".join(spoken_tile(tile.kind) for tile in editor.rack.racked)
    return _("Rack: {tiles}.").format(tiles=tiles) if tiles else ""
