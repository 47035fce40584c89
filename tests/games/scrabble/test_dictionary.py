import codecs
import subprocess
import sys

import pytest

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.games.scrabble.words.dictionary import dictionary, notice
from qtgames.games.scrabble.words.word_list import parse_word_list, read_word_list


def test_the_dictionary_has_game_words_and_no_names_or_abbreviations():
    assert all(word in dictionary() for word in ["QI", "za", "Cafe", "COLOUR", "COLOR", "AA"])
    assert not any(word in dictionary() for word in ["LONDON", "KB", "A", "", "c4t", "ÇA"])
    everyday = dictionary("en", "everyday")
    assert ("HOUSE" in everyday, "QI" in everyday) == (True, False)
    assert "Kevin Atkinson" in notice("en").read_text(encoding="utf-8")


def test_importing_the_rules_and_the_bot_reads_no_word_list():
    script = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
import qtgames.games.scrabble.rules.game, qtgames.games.scrabble.bot.player
assert not [path for path in opened if path.endswith((".dawg", ".table", ".rot13"))]
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    "data",
    [
        b"cafe\nOeuvre\nZA",
        codecs.BOM_UTF8 + "café\r\n\r\n  œuvre \r\nza\r\n".encode(),
        "CAFÉ\rŒUVRE\rZA\r".encode("cp1252"),
        "cafe\u0301\noeuvre\nza\n".encode("utf-16"),
        b"# my words\nCAFE a place to eat [n -S]\nOEUVRE\ta body of work\nZA: pizza\n",
        b'"cafe","a place"\n"oeuvre";2\nza+\n',
        b"1. cafe\n2) oeuvre\n- za\n",
        b"3\ncafe/S\noeuvre/S\nza\ndon't\nx-ray\nco-op\ne.g.\nmp3\na\nantidisestablishment\n",
        b"cafe, oeuvre, za\n",
    ],
)
def test_a_word_list_reads_the_same_however_it_was_saved(data):
    assert parse_word_list(data) == {"CAFE", "OEUVRE", "ZA"}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "No line"),
        (b"1\n2\n", "No line"),
        (b"PK\3\4\0\0word", "binary"),
        (b"ab\n" * 400, "most"),
    ],
)
def test_a_file_that_is_no_word_list_is_refused_with_the_cause(tmp_path, monkeypatch, data, reason):
    monkeypatch.setattr(limits, "WORD_LIST_BYTES", 1000)
    with pytest.raises(BadFile, match="cannot be read"):
        read_word_list(tmp_path / "words")
    (tmp_path / "words").write_bytes(data)
    with pytest.raises(BadFile, match=reason):
        read_word_list(tmp_path / "words")
