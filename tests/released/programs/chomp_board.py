"""Shows a game on the example board, clicks a square, and prints what it drew and emitted."""

import asyncio
import json
from importlib.metadata import entry_points

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import qtgames
from qtgames.plugin import Square


async def after_one_bite():
    async with (
        qtgames.connect("local", name="Ann") as here,
        qtgames.connect("local", name="Bob") as there,
    ):
        ann = await here.create("Friday", game="chomp")
        bob = await there.join("Friday")
        await ann.play("b2")
        return await anext(view async for view in bob.views() if view.turn == "Bob")


def main():
    view = asyncio.run(after_one_bite())
    application = QApplication([])
    board, moves = entry_points(group="qtgames.boards")["chomp"].load()(), []
    board.moved.connect(moves.append)
    board.show_view(view)
    board.show()
    QTest.qWaitForWindowExposed(board)
    whole, eaten = (board.layout_now().rect(Square(x, 1)).center().toPoint() for x in (0, 1))
    image = board.grab().toImage()
    QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=whole)
    colours = [image.pixelColor(point).name() for point in (whole, eaten)]
    print(json.dumps({"colours": colours, "moves": moves}))
    application.shutdown()


if __name__ == "__main__":
    main()
