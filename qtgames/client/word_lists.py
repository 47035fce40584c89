"""What a host does with word lists: reading a file, choosing one used before, and playing by it."""

from __future__ import annotations

import asyncio
import logging
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from qtgames.common.errors import BadFile, Refused
from qtgames.common.i18n import _
from qtgames.common.names import HIDDEN_CHARACTERS
from qtgames.games.scrabble.rules.options import LIST_NAME_CHARS
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.words.list_report import Report as Report
from qtgames.storage.attachments import home_attachments
from qtgames.storage.word_lists import WordList as WordList
from qtgames.storage.word_lists import remember, remembered

if TYPE_CHECKING:
    from qtgames.client.membership import Membership

log = logging.getLogger(__name__)

BUILT_IN: Mapping[str, Any] = MappingProxyType({"word_list": "", "word_list_name": ""})
"""The options that play by the language's own list."""


async def compile_list(
    path: str | os.PathLike[str],
    language: str,
    progress: Callable[[float], object] = lambda share: None,
) -> tuple[WordList, Report]:
    """Read a file, and keep it among those used before. Raises ``BadFile``; may be cancelled."""
    from qtgames.client.word_list_compiler import compile_in_child

    path, store = Path(path), home_attachments()
    compiled = await compile_in_child(path, language, progress)
    digest, report = await asyncio.to_thread(store.keep, compiled.data), compiled.report
    name = re.sub(rf"[{HIDDEN_CHARACTERS}\ud800-\udfff]", "\ufffd", path.name)[:LIST_NAME_CHARS]
    word_list = WordList(digest, name, language, report.words, report.definitions)
    try:
        await asyncio.to_thread(remember, word_list)
    except BadFile as error:  # It can still be played by.
        log.warning("%s", error)
    return word_list, report


def used_before(language: str) -> list[WordList]:
    """The latest first."""
    here = home_attachments().files()
    return [one for one in remembered() if one.language == language and one.digest in here]


def usable(options: Mapping[str, Any]) -> dict[str, Any]:
    """Remembered options, without a word list that has gone or is of another language."""
    offered = used_before(options.get("language", "en")) if options.get("word_list") else ()
    if any(one.digest == options["word_list"] for one in offered):
        return dict(options)
    return {name: value for name, value in options.items() if name not in BUILT_IN}


async def use_file(host: Membership, path: str | os.PathLike[str]) -> None:
    """For a script, which has no dialog in which to see what was skipped."""
    word_list, report = await compile_list(path, _scrabble(host).options.language)
    await host.configure(word_list.options)
    if report.details:
        log.warning("%s: %s", word_list.name, " ".join([report.summary, *report.details]))


async def knows(member: Membership, word: str) -> bool:
    """Whether the table's list has a word as people write it. It waits for a list on its way."""
    _scrabble(member)
    await member.attachments_arrived()
    state = _scrabble(member)
    if state.words_are_secret:
        raise Refused(_("In a game with challenges, words can be looked up once it is over."))
    tiles = state.options.tiles.spell(word.strip())
    return tiles is not None and tiles in state.options.words(member.view.attachments)


def _scrabble(member: Membership) -> ScrabbleState:
    if not isinstance(state := member.copy.state, ScrabbleState):
        raise Refused(_("This game has no word list."))
    return state
