"""``qtgames review``."""

import json
import subprocess
import sys

from qtgames import connect
from qtgames.cli import main

GCG = """\
#player1 ann Ann
#player2 bob Bob
>ann: AEINRST 8H RAT +6 6
>bob: EEGS 8H ...S +4 4
"""


def test_each_move_is_judged_as_far_as_the_record_shows_and_qt_is_never_loaded(tmp_path):
    (path := tmp_path / "game.gcg").write_text(GCG)
    command = [sys.executable, "-X", "importtime", "-m", "qtgames", "review", str(path), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    first, second = json.loads(done.stdout)["moves"]
    assert [first[key] for key in ("number", "player", "move", "verdict")] == [
        *(1, "Ann", "8H RAT", "blunder")
    ]
    assert len(first["best"].split()[1]) == 7
    assert (second["number"], second["best"], second["verdict"]) == (2, None, None)
    assert "PySide6" not in done.stderr


def test_the_plain_form_says_why_and_sums_up(tmp_path, capsys):
    (path := tmp_path / "game.gcg").write_text(GCG)
    assert main(["review", str(path)]) == 0
    out = capsys.readouterr().out
    assert "scored 60 more" in out
    assert "Ann: 0 best, 0 good, 0 mistakes, 1 blunder. Points given away: " in out


async def test_a_game_with_people_is_reviewed_only_once_it_is_over(tmp_path, capsys):
    path = tmp_path / "game.qtgame"
    async with connect("local", name="Ann") as here, connect("local", name="Bob") as there:
        ann = await here.create("Friday", game="tictactoe")
        bob = await there.join("Friday")
        await ann.play("a1")
        await ann.save(path)
        assert main(["review", str(path)]) == 1
        assert "“Friday” is not over" in capsys.readouterr().err
        await bob.play("resign")
    assert main(["review", str(path)]) == 0


async def test_a_game_without_a_review_is_refused_by_name(tmp_path, capsys):
    async with connect("local", name="Ann") as lobby:
        ann = await lobby.create("Friday", game="take4")
        await ann.save(tmp_path / "game.qtgame")
    assert main(["review", str(tmp_path / "game.qtgame")]) == 1
    assert "Take 4 cannot be reviewed" in capsys.readouterr().err


async def test_a_record_that_goes_on_from_a_game_with_people_gets_no_help_either(tmp_path, capsys):
    moves = ["a1", "b2", "a2", "c3"]
    async with connect("local", name="Ann") as here, connect("local", name="Bob") as there:
        pair = [await here.create("Friday", game="gomoku"), await there.join("Friday")]
        for session, move in zip(pair * 2, moves, strict=True):
            await session.play(move)
        (path := tmp_path / "on.sgf").write_text("(;GM[4]RE[B+R];B[aa];W[bb];B[ab];W[cc];B[ac])")
        assert main(["review", str(path)]) == 1
        assert "“Friday” is not over" in capsys.readouterr().err
