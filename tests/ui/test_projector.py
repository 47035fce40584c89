from functools import reduce

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from qtgames.client.connection import LobbyConnection
from qtgames.client.tournaments import Tournaments
from qtgames.hosting import live_games
from qtgames.hosting.server.config import WebConfig
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.hosting.server.tournaments.folder import Timing
from qtgames.storage.settings import update_settings
from qtgames.tournament.changes import enter, new_tournament
from qtgames.tournament.state import Entrant
from qtgames.ui.projector import standings, wall
from qtgames.ui.projector.window import Projector
from tests.ports import tcp_port
from tests.transports.classic.peers import Lab


@pytest.fixture
def server(people):
    config = ServerConfig(port=0, announce=False, ttt_port=0)
    return people.run(people.stack.enter_async_context(Server(config)))


def opened(people, server):
    projector = Projector(server)
    people.qtbot.addWidget(projector)
    projector.open(QWidget())
    people.until(projector.isActiveWindow)
    return projector


def begin(people, server, name, game, password="", **options):
    alice, bob = (people.script(one, str(server.own_address)) for one in ("Alice", "Bob"))
    host = people.run(alice.create(name, game=game, password=password, options=options))
    guest = people.run(bob.join(name, password=password))
    if game != "take4" and host.view.turn is None:
        people.run(host.start())
    return host, guest


def tiles(projector):
    return {tile.panel.scores.title: tile for tile in projector.wall.tiles.values()}


def test_it_shows_open_games_and_classic_ones_without_joining_or_showing_a_rack(people, server):
    words = begin(people, server, "Words", "scrabble")
    ladder = begin(people, server, "Ladder", "gomoku")
    begin(people, server, "Secret", "gomoku", password="pw")
    lab = people.run(people.stack.enter_async_context(Lab()))
    caller = people.run(lab.call(server.classic_ports["ttt"]))
    caller.send("BX--------\n")
    projector = opened(people, server)
    people.until(lambda: list(tiles(projector)) == ["Words", "Ladder", "Classic tic-tac-toe"])
    people.run(ladder[0].play("h8"))
    people.until(lambda: tiles(projector)["Ladder"].panel.scores.status == "Bob to move")
    assert tiles(projector)["Ladder"].board.view.board[7][7] == "X"
    assert tiles(projector)["Classic tic-tac-toe"].board.view.board == ("X..", ".O.", "...")
    assert words[0].view.rack and not tiles(projector)["Words"].board.view.rack
    assert words[0].view.members == ladder[0].view.members == ("Alice", "Bob")
    for player in ladder:
        people.run(player.leave())
    people.until(lambda: list(tiles(projector)) == ["Words", "Classic tic-tac-toe"])


def test_a_clock_is_right_when_the_projector_opens_in_the_middle_of_a_turn(people, server):
    begin(people, server, "Ladder", "gomoku", clock_seconds=600)
    server.session("Ladder").announced_s -= 100
    cards = tiles(opened(people, server))["Ladder"].panel.scores.cards
    (mover,), (waiter,) = (card.clocks for card in cards)
    assert mover.running and 400 < mover.seconds <= 500
    assert (waiter.running, waiter.seconds) == (False, 600)


def test_a_click_enlarges_a_board_and_another_or_escape_returns(people, server, qtbot):
    for name in ("One", "Two"):
        begin(people, server, name, "take4")
    projector = opened(people, server)

    def click(name):
        middle = tiles(projector)[name].geometry().center()
        qtbot.mouseClick(projector.wall, Qt.MouseButton.LeftButton, pos=middle)

    for back in (lambda: click("Two"), lambda: qtbot.keyClick(projector, Qt.Key.Key_Escape)):
        click("Two")
        assert list(tiles(projector)) == ["Two"]
        assert tiles(projector)["Two"].size() == projector.wall.size()
        back()
        assert list(tiles(projector)) == ["One", "Two"] and projector.isVisible()
    assert not server.session("Two").copy.state.marks
    qtbot.keyClick(projector, Qt.Key.Key_Escape)
    assert not projector.isVisible()


def test_more_boards_than_fit_take_turns(people, server, monkeypatch):
    monkeypatch.setattr(wall, "PAGE", 2)
    for name in ("One", "Two", "Three"):
        begin(people, server, name, "take4")
    projector = opened(people, server)
    assert list(tiles(projector)) == ["One", "Two"] and "Page 1 of 2" in projector.help.text()
    monkeypatch.setattr(wall, "PAGE_S", 0.2)
    people.until(lambda: list(tiles(projector)) == ["Three"])


def test_a_tournaments_table_and_standings_follow_its_game(people, server, monkeypatch):
    monkeypatch.setattr(live_games, "FINISHED_S", 3600)
    projector = opened(people, server)
    assert not projector.standings.isVisible()
    cup = people.run(server.tournaments.create(new_tournament("Cup", "tictactoe", {}), Timing()))
    lobby = Tournaments(
        people.run(people.stack.enter_async_context(LobbyConnection(server.own_address)))
    )
    for name in ("Ann", "Bob"):
        people.run(lobby.enter(cup, name))
    people.run(server.tournaments.organiser(cup).start_round())
    (listing,) = server.tournaments.listings()
    ann, bob = (people.run(lobby.sit(listing, listing.tables[0], one)) for one in ("Ann", "Bob"))
    people.until(lambda: projector.wall.tiles and ann.is_playing)
    people.run(ann.resign())
    people.until(lambda: projector.standings.rows == [("1", "Bob", "1"), ("2", "Ann", "0")])
    assert projector.standings.isVisible()
    for player in (ann, bob):
        people.run(player.leave())
    people.until(lambda: not server.hosted())
    (tile,) = projector.wall.tiles.values()
    people.until(lambda: "Bob wins" in tile.panel.scores.status)
    assert len(tile.panel.scores.cards) == 2
    monkeypatch.setattr(live_games, "FINISHED_S", 0)
    people.until(lambda: not projector.wall.tiles and projector.wall.notice == "Bob has won.")


def test_a_new_round_takes_the_place_of_finished_boards(people, server, monkeypatch):
    monkeypatch.setattr(live_games, "FINISHED_S", 3600)
    projector = opened(people, server)
    new = new_tournament("Cup", "tictactoe", system="double-round-robin")
    cup = people.run(server.tournaments.create(new))
    lobby = Tournaments(
        people.run(people.stack.enter_async_context(LobbyConnection(server.own_address)))
    )
    for name in ("Ann", "Bob"):
        people.run(lobby.enter(cup, name))
    for number in (1, 2):
        people.run(server.tournaments.organiser(cup).start_round())
        (listing,) = server.tournaments.listings()
        ann, _bob = (people.run(lobby.sit(listing, listing.tables[0], n)) for n in ("Ann", "Bob"))
        people.until(lambda: list(tiles(projector)) == [f"Table 1, round {number}: Cup"])  # noqa: B023
        people.until(lambda: ann.is_playing)  # noqa: B023
        people.run(ann.resign())
        people.until(lambda: not server.tournaments.listings()[0].tournament.unplayed())
    projector.close()
    projector.open(QWidget())
    assert server.hosted() and not projector.wall.tiles
    projector.enlarge(server.session("Table 1, round 2: Cup"))
    assert list(tiles(projector)) == ["Table 1, round 2: Cup"]


def test_standings_that_do_not_fit_take_turns_under_the_leaders(qtbot, monkeypatch):
    monkeypatch.setattr(standings, "TURN_S", -1)
    names = [f"Pupil {number}" for number in range(30)]
    cup = reduce(enter, map(Entrant, names), new_tournament("Cup", "gomoku"))
    qtbot.addWidget(view := standings.Standings())
    view.resize(270, 300)
    seen = set()
    for _turn in range(3):
        view.show_tournament(cup, "")
        shown = [name for place, name, _points in view.on_show if place]
        assert shown[:3] == names[:3] and len(shown) < 15
        seen.update(shown)
    assert seen == set(names)


def test_the_servers_window_opens_it_on_a_classic_caller_and_closes_it_on_stopping(people):
    update_settings(lambda settings: settings._replace(port=tcp_port()))
    teacher = people.start("Teacher")
    teacher.press("Run server", teacher.lobby)
    window = people.until(lambda: teacher.desktop.server_window)
    teacher.press("Projector", window)
    assert window.projector.isFullScreen() and window.projector.close()
    people.run(window.server.serve_ttt(0))
    lab = people.run(people.stack.enter_async_context(Lab()))
    people.run(lab.call(window.server.classic_ports["ttt"])).send("BX--------\n")
    rows = window.people.list
    caller = people.until(lambda: [one for one in window.server.classic_callers() if one.copy])[0]
    people.until(lambda: rows.topLevelItemCount() == 3)
    teacher.click_row(rows, 2)
    teacher.press("Watch Game", window)
    assert window.projector.wall.enlarged is caller and window.projector.isVisible()
    gone = []
    window.projector.destroyed.connect(lambda: gone.append(True))
    teacher.press("Stop Server", window)
    people.until(lambda: gone)


def test_the_code_of_the_servers_page_is_shown_while_that_is_on(people, server):
    projector = opened(people, server)
    code = projector.join_code
    assert not code.isVisible()
    people.run(server.serve_web(WebConfig(tcp_port())))
    people.until(code.isVisible)
    assert (code.code.text, code.short) == server.web_link
    people.run(server.serve_web(None))
    people.until(code.isHidden)
