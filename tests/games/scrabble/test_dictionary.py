import subprocess
import sys

from qtgames.games.scrabble.words.dictionary import dictionary, notice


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
