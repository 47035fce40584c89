from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from qtgames.ui.boards.mazewar.display import MazewarDisplay
from qtgames.ui.boards.text import TextBoard
from tests.games.scrabble.stacked import stack_the_deal


def big_screen(people, person):
    person.choose("Big Screen", person.table)
    screen = person.table.big_screen
    people.until(lambda: person.table.isFullScreen() and screen.geometry() == person.table.rect())
    return screen


def offers(screen):
    return [one.text() for one in screen.findChildren(QPushButton) if one.isVisible()][:-1]


def test_a_seated_members_big_screen_is_the_very_picture_that_a_watcher_has(people, qtbot):
    alice, bob = people.seated("scrabble", "Alice", "Bob")
    alice.choose("Start New Game", alice.table)
    carol = people.start("Carol", join="Friday", watch=True)
    people.until(lambda: carol.desktop.tables and alice.view.rack and bob.view.rack)
    screens = [big_screen(people, one) for one in (alice, bob, carol)]
    people.until(lambda: len({screen.tile.board.view.seq for screen in screens}) == 1)
    pictures = [screen.tile.board.grab().toImage() for screen in screens]
    assert pictures[0] == pictures[1] == pictures[2]
    assert not any(screen.tile.board.view.rack for screen in screens)
    scores = screens[0].tile.panel.scores
    assert scores.status == alice.view.status and "Your" not in scores.status
    assert [card.person.name for card in scores.cards] == list(alice.view.seats)
    notes = {screen.tile.panel.scores.note for screen in screens}
    assert notes == {"", "Press Escape to play at this computer."}
    assert not alice.table.board.isVisible() and not alice.table.remembered_layout()
    qtbot.keyClick(screens[0], Qt.Key.Key_Escape)
    people.until(lambda: alice.table.board.isVisible() and not alice.table.isFullScreen())


def test_the_room_is_told_how_a_challenge_came_out(people, monkeypatch):
    stack_the_deal(monkeypatch, "CATSEEN", "DOGRUIE")
    lobbies = [people.script(name, "local") for name in ("Ann", "Bob")]
    ann = people.run(lobbies[0].create("Friday", game="scrabble", options={"challenge": "single"}))
    bob = people.run(lobbies[1].join("Friday"))
    people.run(ann.start())
    screen = big_screen(people, people.start("Carol", "local", join="Friday", watch=True))
    people.run(ann.play("8H TSC"))
    people.run(bob.play("challenge"))
    people.until(lambda: screen.tile.panel.scores.note == "Bob challenged. Not allowed: TSC.")


def test_a_host_who_has_resigned_is_not_told_to_free_a_seat_that_nobody_can_take(people):
    alice, _bob, _carol = people.seated("scrabble", "Alice", "Bob", "Carol", address="local")
    alice.choose("Start New Game", alice.table)
    people.until(lambda: alice.view.rack)
    screen = big_screen(people, alice)
    people.run(alice.table.local.first.resign())
    people.until(lambda: len(alice.view.state.active) == 2)
    assert screen.tile.panel.scores.note == "Alice resigned."


def test_the_host_stands_up_and_runs_the_games_of_two_others_from_the_big_screen(people):
    (alice,) = people.seated("tictactoe", "Alice", address="local")
    screen = big_screen(people, alice)
    assert "free the seat of Alice" in screen.tile.panel.scores.note
    alice.press("Stand Up to Watch", screen)
    people.until(lambda: not alice.view.seats and not screen.tile.panel.scores.note)
    players = {
        name: people.run(people.script(name, "local").join("Friday")) for name in ("Bob", "Zoë")
    }
    people.until(lambda: alice.view.turn or "Start" in offers(screen))
    if not alice.view.turn:
        alice.press("Start", screen)
    for count, move in enumerate(("a1", "a2", "b1", "b2", "c1")):
        people.until(lambda n=count: alice.view.turn and len(alice.view.state.placed) == n)
        mover = players[alice.view.turn]
        people.until(lambda one=mover: one.view.seq == alice.view.seq)
        people.run(mover.play(move))
    people.until(lambda: offers(screen) == ["Rematch", "Another Game"])
    assert screen.tile.board.view.board == ("XXX", "OO.", "...")
    assert screen.tile.panel.scores.status == alice.view.status
    alice.press("Rematch", screen)
    people.until(lambda: not screen.tile.board.view.over and not offers(screen))
    people.run(players["Bob"].leave())
    people.until(lambda: screen.tile.panel.scores.status == "Paused while waiting for Bob")


def test_the_big_screen_follows_the_table_to_another_game(people):
    (alice,) = people.seated("tictactoe", "Alice")
    old = alice.table
    big_screen(people, alice)
    people.run(alice.desktop.another_game(old, old.local, "mazewar", {}))
    people.until(lambda: alice.table is not old and alice.table.on_big_screen)
    assert isinstance(alice.table.big_screen.tile.board, MazewarDisplay)


def test_a_maze_that_hides_opponents_gives_nobody_away(people):
    def pictures(**options):
        lobby = people.script(f"Host {len(options)}", "local")
        host = people.run(lobby.create(str(len(options)), game="mazewar", options=options))
        people.run(host.add_bot("easy"))
        display = MazewarDisplay()
        display.resize(400, 200)
        seen = []
        for _turn in range(2):
            people.run(host.play("left"))
            display.show_view(host.view)
            seen.append(display.grab().toImage())
        return seen

    before, after = pictures()
    assert before != after
    before, after = pictures(hide_opponents=True)
    assert before == after


def test_a_maze_shows_the_time_that_its_round_has_left(people):
    lobby = people.script("Alice", "local")
    options = {"round_seconds": 600, "hide_opponents": True}
    host = people.run(lobby.create("Friday", game="mazewar", options=options))
    display = MazewarDisplay()
    display.resize(400, 200)
    display.show_view(host.view)
    before = display.grab().toImage()
    people.until(lambda: host.view.state.left_ms < 598_000)
    display.show_view(host.view)
    assert display.grab().toImage() != before


def test_a_game_without_a_board_shows_its_text_and_no_box_for_moves(loop):
    board = TextBoard.display()
    assert not board.focusProxy().isVisibleTo(board)


def test_the_code_for_phones_is_shown_while_they_are_invited_and_a_seat_is_free(people):
    (alice,) = people.seated("tictactoe", "Alice", address="local")
    screen = big_screen(people, alice)
    assert not screen.join_code.isVisible()
    alice.press("Invite a Phone", screen)
    people.until(screen.join_code.isVisible)
    assert (screen.join_code.code.text, screen.join_code.short) == alice.table.phones.link
    assert not screen.join_code.geometry().intersects(screen.tile.panel.geometry())
    assert "Invite a Phone" not in offers(screen)
    people.run(people.script("Bob", "local").join("Friday"))
    people.until(screen.join_code.isHidden)
