"""A host's word list on every general transport. Each person has a home folder of their own."""

import asyncio
from itertools import product
from string import ascii_uppercase

import psutil
import pytest

import qtgames
from qtgames.client.word_lists import compile_list
from qtgames.games.clocks import TimedOptions
from qtgames.games.options import changed_options
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.compiled_list import compile_words
from qtgames.session import action_handlers
from qtgames.storage.attachments import home_attachments
from tests.contract.club import mover
from tests.games.scrabble.word_lists import PAIRS, bulky_pairs
from tests.waiting import in_step, view_where


@pytest.fixture
def move_to(monkeypatch, tmp_path):
    """What is opened from then on is on that person's computer."""
    return lambda name: monkeypatch.setenv("QTGAMES_HOME", str(tmp_path / name))


def kept(data, name="pairs.txt"):
    return {"word_list": home_attachments().keep(data), "word_list_name": name}


def two_tiles(session):
    return session.view.rack.replace("?", "a")[:2]


async def test_a_list_of_many_pieces_is_everyones_dictionary_and_a_save_carries_it(
    club, move_to, tmp_path
):
    alice = await club.create("Alice", "scrabble", options={})
    options = kept(bulky_pairs())
    move_to("Bob")
    bob = await club.join("Bob")
    await alice.configure(options)
    assert [await bob.knows(word) for word in ("zq", " Zé ", "cat", "z!")] == [1, 1, 0, 0]
    move_to("Carol")
    assert await (await club.join("Carol", watch=True)).knows("ZQ")
    await in_step(alice, bob)
    await alice.start()
    await in_step(alice, bob)
    first = mover(alice, bob)
    with pytest.raises(qtgames.IllegalMove, match="not"):
        await first.play(f"8H {first.view.rack.replace('?', 'a')[:3]}")
    await first.play(f"8H {two_tiles(first)}")
    await in_step(alice, bob)
    await alice.save(tmp_path / "game.qtgame")

    move_to("elsewhere")
    async with qtgames.connect("local", name="Alice") as lobby:
        again = await lobby.create("Monday", game="scrabble")
        async with qtgames.connect("local", name="Bob") as other:
            await other.join("Monday")
            await again.load(tmp_path / "game.qtgame")
            assert (again.view.board, await again.knows("zq")) == (alice.view.board, True)


async def test_a_session_made_with_a_list_is_played_by_it_again_on_continue(club):
    alice = await club.create("Alice", "scrabble", options=kept(bulky_pairs()))
    await alice.start()
    await alice.leave()
    lobby = await club.lobby("Alice")
    alice = await lobby.resume((await lobby.unfinished())[0])
    await alice.play(f"8H {two_tiles(alice)}")
    assert (await alice.knows("zq"), await alice.knows("cat")) == (True, False)


async def test_a_list_that_cannot_be_used_is_refused_with_the_cause_and_the_old_one_stays(club):
    alice = await club.create("Alice", "scrabble", options=kept(bulky_pairs()))
    with pytest.raises(qtgames.Refused, match=r"“lost\.txt” cannot be used\. Nobody here has it"):
        await alice.configure({"word_list": "ab" * 32, "word_list_name": "lost.txt"})
    english = kept(compile_words({"CAT": ""}, ENGLISH))
    with pytest.raises(qtgames.Refused, match="English tiles, and this table has the German"):
        await alice.configure(english | {"language": "de"})
    assert (alice.view.options["word_list_name"], await alice.knows("zq")) == ("pairs.txt", True)


@pytest.mark.parametrize("club", ["local"], indirect=True)
class TestOnOneTransport:
    async def test_bots_and_hints_play_by_a_file_that_the_host_chose(self, club, tmp_path, caplog):
        (tmp_path / "pairs.txt").write_text("\n".join([*PAIRS, "don't"]))
        alice = await club.create("Alice", "scrabble", options={})
        await alice.use_words(tmp_path / "pairs.txt")
        assert "676 words were read" in caplog.text and "don't" in caplog.text
        await alice.add_bot("hard")
        await alice.start()
        await view_where(alice, lambda view: view.turn == "Alice")
        await alice.play(await alice.hint())
        await view_where(alice, lambda view: view.turn == "Alice")
        words = [word for turn in alice.view.state.turns for word in turn.words]
        assert len(words) >= 2 and {len(word) for word in words} == {2}

    async def test_a_file_with_no_words_is_refused(self, club, tmp_path):
        (tmp_path / "empty.txt").write_text("\n")
        alice = await club.create("Alice", "scrabble")
        with pytest.raises(qtgames.Refused, match=r"empty\.txt has no word"):
            await alice.use_words(tmp_path / "empty.txt")
        assert await alice.knows("cat")

    async def test_cancelling_ends_the_child_and_keeps_nothing(self, club, tmp_path):
        words = map("".join, product(ascii_uppercase, repeat=4))
        (tmp_path / "big.txt").write_text("\n".join(words))
        before = set(psutil.Process().children())
        task = asyncio.create_task(
            compile_list(tmp_path / "big.txt", "en", lambda _: task.cancel())
        )
        with pytest.raises(asyncio.CancelledError):
            await task
        assert (set(psutil.Process().children()) - before, home_attachments().files()) == (
            set(),
            {},
        )

    async def test_nobody_may_look_a_word_up_during_a_game_with_challenges(self, club):
        alice = await club.create("Alice", "scrabble", options={"challenge": "double"})
        bob = await club.join("Bob")
        await alice.start()
        for session in alice, bob:
            with pytest.raises(qtgames.Refused, match="once it is over"):
                await session.knows("cat")
        await alice.stop()
        assert await bob.knows("cat")

    async def test_a_game_with_no_words_says_so(self, club):
        with pytest.raises(qtgames.Refused, match="no word list"):
            await (await club.create("Alice", "gomoku")).knows("cat")

    async def test_a_session_is_not_made_with_a_list_that_has_gone(self, club):
        with pytest.raises(qtgames.Refused, match="no longer on this computer"):
            await club.create("Alice", "scrabble", options={"word_list": "ab" * 32})

    async def test_a_referee_that_lacks_the_option_is_said_to_need_updating(
        self, club, monkeypatch
    ):
        alice = await club.create("Alice", "scrabble")

        def as_an_older_referee(options, changes):
            return changed_options(TimedOptions(), changes)

        monkeypatch.setattr(action_handlers, "changed_options", as_an_older_referee)
        with pytest.raises(qtgames.Refused, match="needs a newer qtgames"):
            await alice.configure(kept(bulky_pairs()))

    async def test_a_script_reads_the_clocks_as_they_are_now(self, club):
        alice = await club.create("Alice", "scrabble", options={"clock_seconds": 60})
        await alice.start()
        first = alice.view
        await asyncio.sleep(0.01)
        assert alice.view.seq == first.seq
        assert alice.view.clocks["Alice"] < first.clocks["Alice"] <= 60
