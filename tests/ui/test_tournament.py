"""A teacher runs a tournament from the server's window, and pupils play it from their lobbies."""

import csv
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QMessageBox

from qtgames.hosting.programs.program import Program
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage.settings import update_settings
from qtgames.tournament.changes import new_tournament
from qtgames.tournament.state import Entrant
from qtgames.ui.tournament.add_program import AddProgramDialog
from qtgames.ui.tournament.fault_dialog import FaultDialog
from qtgames.ui.tournament.new_tournament import NewTournamentDialog
from qtgames.ui.viewer.window import Viewer
from tests.hosting.programs.commands import command
from tests.ports import tcp_port
from tests.ui.people import labels

FIRST_WINS = ("a1", "b1", "a2", "b2", "a3")


def at_school(people):
    port = tcp_port()
    update_settings(lambda settings: settings._replace(port=port))
    teacher = people.start("Ms Lee")
    teacher.press("Run server", teacher.lobby)
    people.until(lambda: teacher.desktop.server_window)
    return teacher, f"127.0.0.1:{port}"


def with_tournament(people, game="tictactoe", **how):
    teacher, where = at_school(people)
    server = teacher.desktop.server_window
    people.run(server.server.tournaments.create(new_tournament("Cup", game, **how)))
    teacher.press("Tournament", server)
    return teacher, where


def window_of(people, person):
    return people.until(lambda: person.desktop.tournaments)[-1]


def entered(people, name, where):
    pupil = people.start(name, where)
    pupil.select("Cup")
    others = pupil.lobby.sessions.chosen.listing.mine
    pupil.press("Join", pupil.lobby)
    if others:  # Here, everyone shares one computer.
        pupil.answer(f"Also Enter {name}")
    people.until(lambda: window_of(people, pupil).me == name)
    return pupil


def cells(view):
    items = map(view.topLevelItem, range(view.topLevelItemCount()))
    return [tuple(map(item.text, range(view.columnCount()))) for item in items]


def play(people, *players):
    for number, square in enumerate(FIRST_WINS):
        mover = players[number % 2]
        people.until(lambda: mover.status == "Your turn")  # noqa: B023
        mover.click_square(square)
        people.until(lambda: mover.view.last_move == square)  # noqa: B023


def test_a_class_is_taken_to_its_tables_round_after_round_and_sees_who_won(people, tmp_path):
    teacher, where = at_school(people)
    teacher.press("Tournament", teacher.desktop.server_window)
    dialog = teacher.dialog(NewTournamentDialog)
    teacher.type(dialog.name, "Cup")
    teacher.click(dialog.picker.cards.cards["tictactoe"])
    dialog.system.setCurrentText("Double round robin")
    teacher.press("Open for Entries", dialog)
    desk = window_of(people, teacher)
    ann, bob = entered(people, "Ann", where), entered(people, "<b>Bob", where)
    teacher.press("Start Round 1", desk)
    people.until(lambda: ann.status == "Your turn")
    people.until(lambda: {name for name, on in ann.buttons.items() if on} == {"Resign", "Lobby"})
    assert not ann.command("Hint", ann.table).isVisible()
    bob.press("Lobby", bob.table)
    bob.answer("Keep Seat")
    people.until(lambda: not bob.desktop.tables and ann.view.away)
    people.until(lambda: ann.view.paused)
    bob.press("Go to My Table", window_of(people, bob))
    play(people, ann, bob)
    bob.press("Back to the Tournament", bob.table)
    board = window_of(people, bob).board
    people.until(
        lambda: board.status.text() == "You lost to Ann. The organiser will start round 2."
    )
    assert not bob.lobby.isVisible()
    assert "<b>Bob" in [one.name for one in teacher.desktop.server_window.server.people.present()]
    teacher.press("Start Round 2", desk)
    people.until(lambda: [t.local.first.copy.fixture.round for t in ann.desktop.tables] == [2])
    play(people, bob, ann)
    people.until(lambda: desk.board.status.text() == "Ann and <b>Bob share first place.")

    teacher.click_row(desk.board.games, 0)
    teacher.press("Set Result", desk)
    teacher.answer("Draw")
    people.until(
        lambda: (
            [row[:3] for row in cells(board.standings)]
            == [("1", "Ann", "1½"), ("2", "<b>Bob", "½")]
        )
    )
    assert cells(board.crosstable) == [
        ("1", "Ann", "", "1 ½", "1½"),
        ("2", "<b>Bob", "0 ½", "", "½"),
    ]
    teacher.press("Review", desk)
    people.until(lambda: isinstance(teacher.desktop.front, Viewer))
    teacher.press("Export", desk)
    teacher.pick_file(tmp_path)
    assert str(tmp_path / "Cup") in teacher.answer("OK")
    with (tmp_path / "Cup" / "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["points"] for row in csv.DictReader(file)] == ["1.5", "0.5"]
    assert len(list((tmp_path / "Cup").glob("*.qtgame"))) == 2
    teacher.press("New", desk)
    teacher.press("Open for Entries", teacher.dialog(NewTournamentDialog))
    people.until(lambda: desk.board.title.text() == "Tournament")


def test_someone_with_a_bye_watches_and_a_latecomer_is_paired_next(people):
    teacher, where = with_tournament(people)
    desk = window_of(people, teacher)
    ann, _bob, cy = (entered(people, name, where) for name in ("Ann", "Bob", "Cy"))
    teacher.click(desk.automatic)
    teacher.press("Start Round 1", desk)
    window = window_of(people, cy)
    people.until(lambda: "You have a bye" in window.board.status.text())
    people.until(window.open_game.width)  # The list of games has only just appeared.
    cy.press("Watch", window)
    people.until(lambda: cy.view.seats == ("Ann", "Bob"))
    di = entered(people, "Di", where)
    assert "paired in the next round" in window_of(people, di).board.status.text()
    teacher.click_row(desk.board.standings, 2)
    teacher.press("Withdraw", desk)
    assert teacher.answer("Withdraw").startswith("Withdraw Bob?")
    people.until(lambda: ann.view.winners == ("Ann",))
    teacher.press("Start Round 2", desk)
    people.until(lambda: [t.local.first.is_playing for t in cy.desktop.tables] == [True])


def test_a_program_that_cannot_play_is_refused_and_what_was_typed_is_kept(people):
    teacher, _where = with_tournament(people, "gomoku")
    desk = window_of(people, teacher)
    teacher.press("Add Program", desk)
    dialog = teacher.dialog(AddProgramDialog)
    dialog.kind.setCurrentText("Gomocup engine")
    teacher.type(dialog.name, "Deep")
    teacher.type(dialog.author, "Zoë")
    teacher.press("Add", dialog)
    assert "Type the command that starts the program." in labels(dialog)
    teacher.type(dialog.command, "no-such-engine")
    teacher.press("Add", dialog)
    assert "no-such-engine" in teacher.answer("OK")
    dialog = teacher.dialog(AddProgramDialog)
    assert dialog.command.text() == "no-such-engine"
    dialog.kind.setCurrentText("Classic program, run by its author")
    teacher.press("Add", dialog)
    assert "Deep is to call 127.0.0.1 on port" in teacher.answer("OK")
    people.until(lambda: [row[1] for row in cells(desk.board.standings)] == ["Deep, by Zoë"])


def test_closing_the_window_asks_an_entrant_whether_they_mean_to_withdraw(people):
    teacher, where = with_tournament(people)
    ann, standings = entered(people, "Ann", where), window_of(people, teacher).board.standings
    window_of(people, ann).close()
    ann.answer("Keep My Place")
    people.until(lambda: not ann.desktop.tournaments and ann.lobby.isVisible())
    ann.type(ann.lobby.player, "Annie")
    ann.select("Cup")
    ann.press("Join", ann.lobby)
    ann.answer("Go On as Ann")
    people.until(lambda: window_of(people, ann).me == "Ann")
    assert [row[1] for row in cells(standings)] == ["Ann"]
    window_of(people, ann).close()
    ann.press("Withdraw", ann.dialog(QMessageBox))
    people.until(lambda: not cells(standings))


def test_the_organisers_window_closes_with_the_server(people):
    teacher, where = with_tournament(people)
    board = window_of(people, entered(people, "Ann", where)).board
    teacher.press("Stop Server", teacher.desktop.server_window)
    people.until(lambda: not teacher.desktop.tournaments)
    people.until(lambda: "Still trying" in board.problem.text())


def test_a_program_that_fails_its_trial_shows_why_and_can_be_entered_anyway(people):
    teacher, _where = with_tournament(people, "gomoku")
    desk, mistyped = window_of(people, teacher), command("no_such_player")
    teacher.press("Add Program", desk)
    dialog = teacher.dialog(AddProgramDialog)
    dialog.kind.setCurrentText("Classic program, run here")
    teacher.type(dialog.author, "Zoë")
    dialog.command.setText(mistyped)
    teacher.press("Add", dialog)
    trial = teacher.dialog(FaultDialog)
    assert trial.cause.text().startswith("Zoë failed a trial run.")
    assert "can't open file" in trial.transcript.toPlainText()
    teacher.press("Cancel", trial)
    dialog = teacher.dialog(AddProgramDialog)
    assert dialog.command.text() == mistyped and not cells(desk.board.standings)
    teacher.press("Add", dialog)
    teacher.press("Add Anyway", teacher.dialog(FaultDialog))
    people.until(lambda: [row[1] for row in cells(desk.board.standings)] == ["Zoë"])
    people.until(lambda: not desk.jobs._busy)

    teacher.press("Add Program", desk)
    teacher.press("Add", teacher.dialog(AddProgramDialog))
    people.until(lambda: len(cells(desk.board.standings)) == 2 and not desk.jobs._busy)
    teacher.press("Start Round 1", desk)
    teacher.press("Fault", desk)
    fault = teacher.dialog(FaultDialog)
    assert fault.cause.text() == "Zoë: The program stopped unexpectedly."
    assert "can't open file" in fault.transcript.toPlainText()
    teacher.press("OK", fault)


def test_an_entrant_who_is_let_back_in_is_taken_to_their_next_table(people):
    teacher, where = with_tournament(people, system="double-round-robin")
    desk, server = window_of(people, teacher), teacher.desktop.server_window.server
    organiser = server.tournaments.organiser(desk.id)
    people.run(organiser.add_program("Hal", "", Program("bot", "easy")))
    ann = entered(people, "Ann", where)
    window = window_of(people, ann)
    teacher.press("Start Round 1", desk)
    people.until(lambda: ann.desktop.tables)
    people.run(organiser.withdraw("Ann"))
    people.until(lambda: "no longer in" in window.board.status.text())
    people.run(organiser.reinstate("Ann"))
    teacher.press("Start Round 2", desk)
    people.until(lambda: [t.local.first.copy.fixture.round for t in ann.desktop.tables] == [2])


def test_a_window_that_is_shut_out_offers_only_to_give_the_class_password(people, tmp_path):
    config = ServerConfig(port=tcp_port(), announce=False, data=tmp_path / "data")
    server = people.run(people.stack.enter_async_context(Server(config)))
    people.run(server.tournaments.create(new_tournament("Cup", "tictactoe")))
    ann = entered(people, "Ann", f"127.0.0.1:{config.port}")
    window = window_of(people, ann)
    people.run(server.stop())
    people.until(lambda: not window.withdraw.isEnabled())
    assert not window.unlock.isVisible()
    people.run(people.stack.enter_async_context(Server(replace(config, class_password="chalk"))))
    ann.press("Give the Password", window)
    dialog = ann.dialog()
    ann.type(dialog.findChild(QLineEdit), "chalk")
    ann.press("OK", dialog)
    people.until(lambda: window.withdraw.isEnabled() and not window.unlock.isVisible())


def test_the_owner_sees_tables_in_order_and_is_told_what_closing_one_does(people):
    teacher, _where = with_tournament(people)
    window = teacher.desktop.server_window
    organiser = window.server.tournaments.organiser(window_of(people, teacher).id)
    for number in range(22):
        people.run(organiser.enter_person(f"{number:032}", Entrant(f"P{number}"), limited=False))
    people.run(organiser.start_round())
    people.until(lambda: window.sessions.list.topLevelItemCount() == 11)
    assert [one.name for one in window.server.sessions()] == [
        f"Table {number}, round 1: Cup" for number in range(1, 12)
    ]
    teacher.click_row(window.sessions.list, 0)
    teacher.press("Close", window)
    assert "will start again at a new table" in teacher.answer("Cancel")
