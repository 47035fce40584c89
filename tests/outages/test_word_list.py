"""A host's word list, between processes that share no folder."""

import shutil

from tests.games.scrabble.word_lists import PAIRS
from tests.outages.household import agree, eventually, mover


def test_the_list_outlives_its_file_its_host_and_the_hosts_own_copy(household, tmp_path):
    household.rank("scrabble", "Ann", "Bob")
    (tmp_path / "pairs.txt").write_text("\n".join(PAIRS))
    ann = household.start("Ann").new("scrabble", options={})
    bob = household.start("Bob").enter()
    ann.do("use_words", path=tmp_path / "pairs.txt")
    (tmp_path / "pairs.txt").unlink()
    ann.seat.start()
    agree(ann, bob)
    assert (bob.do("knows", word="zq"), bob.do("knows", word="cat")) == (True, False)
    ann.kill()
    shutil.rmtree(household.home("Ann") / "attachments")
    eventually(lambda: bob.view.paused)
    ann = household.start("Ann").press_continue()
    agree(ann, bob)
    player = mover(ann, bob)
    player.play(f"8H {player.view.rack.replace('?', 'a')[:2]}")
    assert ann.do("knows", word="zq")
    assert len(list((household.home("Ann") / "attachments").iterdir())) == 1
