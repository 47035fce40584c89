from PySide6.QtGui import QColor

from qtgames.plugin import DuelBoard, Square


class Connect4Board(DuelBoard):
    def paint_board(self, painter, geometry):
        painter.fillRect(geometry.frame, QColor("#24508f"))
        geometry.paint_coordinates(painter, QColor("white"))
        for column in range(geometry.size):
            for row in range(geometry.rows):
                paint_disc(painter, geometry.rect(Square(column, row)), "#12294a")

    def paint_piece(self, painter, cell, piece):
        paint_disc(painter, cell, "#d8402f" if piece == "X" else "#f6d44a")

    def piece_name(self, piece):
        return "red" if piece == "X" else "yellow"


def paint_disc(painter, cell, colour):
    painter.setPen(QColor(colour))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(cell.center(), cell.width() * 0.42, cell.width() * 0.42)
