"""Build resources/words/ from Debian's ``scowl`` package.

    python packaging/build_words.py

words/add.txt holds playable words that SCOWL lacks or files as abbreviations, and words/drop.txt
short entries that word games do not accept. words/blocked.rot13 holds a pattern a line, in ROT13,
for the words that bots and hints must not spell.
"""

import argparse
import codecs
import re
import unicodedata
from pathlib import Path

from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.dawg import pack
from qtgames.games.scrabble.words.dictionary import FOLDER, notice

DATA = Path(__file__).parent / "words"
HIGHEST_LEVEL = 80
EVERYDAY_LEVEL = 35


def scowl_levels(folder: Path) -> dict[str, int]:
    """Each word with its lowest SCOWL level: the lower, the better known."""
    levels: dict[str, int] = {}
    for path in folder.glob("*-words.*"):
        level = int(path.suffix[1:])
        if level > HIGHEST_LEVEL:
            continue
        text = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
        for word in re.findall(r"^[a-z]{2,15}$", re.sub("[\u0300-\u036f]", "", text), re.M):
            levels[word] = min(level, levels.get(word, level))
    return levels


def entries(name: str) -> list[str]:
    return (DATA / name).read_text(encoding="ascii").split()


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the word lists from SCOWL.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--notice", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    arguments = parser.parse_args()
    found = scowl_levels(arguments.scowl)
    if not found:
        parser.error(f"{arguments.scowl} holds no word lists; install the scowl package")
    levels = dict.fromkeys(entries("add.txt"), HIGHEST_LEVEL) | found
    for word in entries("drop.txt"):
        levels.pop(word, None)
    everyday = [word for word, level in levels.items() if level <= EVERYDAY_LEVEL]
    offensive = re.compile(codecs.decode("|".join(entries("blocked.rot13")), "rot13"))
    blocked = sorted(filter(offensive.fullmatch, levels))

    (FOLDER / "en" / "all.dawg").write_bytes(pack(map(str.upper, levels), ENGLISH))
    (FOLDER / "en" / "everyday.dawg").write_bytes(pack(map(str.upper, everyday), ENGLISH))
    (FOLDER / "en" / "blocked.rot13").write_bytes(
        codecs.encode("\n".join(blocked), "rot13").encode()
    )
    notice("en").write_bytes(arguments.notice.read_bytes())
    print(f"{len(levels):,} words, {len(everyday):,} everyday, {len(blocked):,} blocked")


if __name__ == "__main__":
    main()
