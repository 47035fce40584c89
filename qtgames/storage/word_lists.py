"""The word lists that were read on this computer, so that they can be offered again."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from qtgames.common.errors import BadFile
from qtgames.common.limits import MIB
from qtgames.games.attachments import Digest
from qtgames.games.values import PLAIN
from qtgames.storage.files import home, read_file, write_file
from qtgames.storage.locks import taking_turns

MOST_LISTS = 20


class WordList(Struct, frozen=True):
    digest: Digest
    name: Annotated[str, Meta(pattern=PLAIN)]
    language: str
    words: int
    definitions: int

    @property
    def options(self) -> dict[str, Any]:
        """Those that play by it."""
        return {"language": self.language, "word_list": self.digest, "word_list_name": self.name}


def remembered() -> list[WordList]:
    """The latest first. It is only a convenience, so a file that cannot be read counts as empty."""
    try:
        data = read_file(home() / "word-lists.json", MIB)
        return msgspec.json.decode(data, type=list[WordList])
    except (BadFile, msgspec.DecodeError, UnicodeError):
        return []


def remember(word_list: WordList) -> None:
    """It replaces an earlier edition of the same name. Raises ``BadFile``."""

    def is_other(one: WordList) -> bool:
        same_name = (one.name, one.language) == (word_list.name, word_list.language)
        return not same_name and one.digest != word_list.digest

    with taking_turns("word-lists"):
        lists = [word_list, *filter(is_other, remembered())][:MOST_LISTS]
        text = msgspec.json.format(msgspec.json.encode(lists))
        write_file(home() / "word-lists.json", text + b"\n", private=True)
