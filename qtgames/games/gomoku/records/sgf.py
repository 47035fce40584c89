"""Gomoku records in the Smart Game Format: a file's games and variations."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import overload

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.gomoku.records.sgf_encoding import sgf_text
from qtgames.games.gomoku.records.sgf_reading import Nodes, read_game
from qtgames.games.gomoku.records.sgf_syntax import Path, nodes_to, paths
from qtgames.games.gomoku.records.sgf_writing import write, write_record
from qtgames.games.record import Format, Record, at_line


def read(data: bytes) -> Record:
    """The first game's main line."""
    text, warnings = sgf_text(data)
    found = paths(text)
    record = read_game(nodes_to(next(found).end))
    warnings += record.warnings
    with suppress(BadFile):  # What follows may be anything.
        if other := next((path for path in found if path.game > 1), None):
            cause = _("Another game begins here. Only the first was read.")
            warnings.append(at_line(other.line, cause))
    return record._replace(warnings=tuple(warnings))


class _AllLines(Sequence[Record]):
    """Each is replayed only when it is asked for, since a file can hold thousands."""

    def __init__(self, data: bytes) -> None:
        text, self._warnings = sgf_text(data)
        self._paths: list[Path] = []
        try:
            self._paths.extend(paths(text))
        except BadFile as fault:
            if not self._paths:
                raise
            self._warnings.append(_("{fault} The rest was not read.").format(fault=fault))

    def __len__(self) -> int:
        return len(self._paths)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        if isinstance(index, slice):
            return list(map(self._record, self._paths[index]))
        return self._record(self._paths[index])

    def _record(self, path: Path) -> Record:
        record = _up_to_any_fault(nodes_to(path.end), main_line=not path.variation)
        black, white = (player.name for player in record.state.players)
        title = _("{black} v {white}").format(black=black, white=white)
        if self._paths[-1].game > 1:
            title = _("Game {number}: {title}").format(number=path.game, title=title)
        if path.variation:
            shared = sum(one.name in ("B", "W") for node in nodes_to(path.fork) for one in node)
            text = _("{title}, variation {number} from move {move}")
            title = text.format(title=title, number=path.variation, move=shared + 1)
        return record._replace(title=str(title), warnings=(*record.warnings, *self._warnings))


def _up_to_any_fault(nodes: Nodes, *, main_line: bool) -> Record:
    """One broken line does not cost the others in its file."""

    def fails(count: int) -> bool:
        with suppress(BadFile):
            return not read_game(nodes[:count], main_line=False)
        return True

    try:
        return read_game(nodes, main_line=main_line)
    except BadFile as fault:
        sound = nodes[: bisect_left(range(len(nodes)), True, key=fails) - 1]
        warning = _("{fault} The rest was not read.").format(fault=fault)
        return read_game(sound, main_line=False)._replace(warnings=(warning,))


FORMAT = Format(_("Smart Game Format"), read, write, _AllLines, write_record)
