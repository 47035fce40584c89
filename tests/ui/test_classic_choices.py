from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox

from qtgames.hosting.classic.listeners import serve_gomoku
from qtgames.storage.settings import update_settings


def test_player_2_asks_for_the_saved_size_and_connect_remembers_its_protocol(people):
    update_settings(lambda settings: settings._replace(options={"gomoku": {"size": 11}}))
    matchmaker = people.run(serve_gomoku("127.0.0.1", 0))
    alice = people.start("Alice")
    alice.choose("Connect", alice.lobby)
    dialog = alice.dialog()
    dialog.findChild(QComboBox).setCurrentText("Classic Gomoku matchmaker")
    alice.type(dialog.findChild(QLineEdit, "host"), "127.0.0.1")
    dialog.findChild(QSpinBox, "port").setValue(matchmaker.port)
    assert dialog.findChild(QSpinBox, "size").value() == 11
    dialog.findChild(QSpinBox, "size").setValue(19)
    alice.press("OK")
    people.until(lambda: matchmaker.present and alice.desktop.tables)
    assert not alice.table.board.commands[0].isEnabled()

    bob = people.start("Bob", f"gomoku://127.0.0.1:{matchmaker.port}")
    people.until(lambda: bob.view.turn == "Bob" and len(alice.view.board) == 11)
    bob.choose("Connect", bob.table)
    dialog = bob.dialog()
    assert dialog.findChild(QComboBox).currentText() == "Classic Gomoku matchmaker"
    assert dialog.findChild(QSpinBox, "port").value() == matchmaker.port
    assert dialog.findChild(QSpinBox, "size").isVisible()
    bob.press("Cancel")
    people.run(matchmaker.aclose())
