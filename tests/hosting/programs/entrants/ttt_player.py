"""A classic tic-tac-toe client or server, from the protocol's description. It takes the first gap.

Arguments: how it behaves, then a host and a port for a client, or a port for a server.
"""

import socket
import sys

manner, *address = sys.argv[1:]
LINES = "012", "345", "678", "036", "147", "258", "048", "246"
EMPTY = "-" * 9


def over(board):
    lines = ({board[int(cell)] for cell in line} for line in LINES)
    return "-" not in board or any(marks in ({"X"}, {"O"}) for marks in lines)


def marked(board):
    if manner == "cheats" and board != EMPTY:
        return "XXXXXXXXX"
    return board.replace("-", "O" if board.count("X") > board.count("O") else "X", 1)


def client(link):
    def ask(message):
        link.sendall(f"{message}\n".encode())
        return replies.readline().strip()

    replies = link.makefile()
    replies.readline()
    for game in range(1 if manner == "always-opens" else 100):
        reply = ask("N") if game % 2 else f"B{EMPTY}"
        while reply[0] == "B" and not over(reply[1:]):
            reply = ask(f"B{marked(reply[1:])}")
        if reply == "Q":
            return
    ask("Q")


def server(link):
    link.sendall(b"TTT V0.1\n")
    for message in map(str.strip, link.makefile()):
        board = message[1:] or EMPTY
        reply = "Q" if message == "Q" else "N" if over(board) else f"B{marked(board)}"
        link.sendall(f"{reply}\n".encode())


if len(address) == 2:
    client(socket.create_connection((address[0], int(address[1]))))
else:
    listener = socket.create_server(("127.0.0.1", int(address[0])))
    while True:
        with listener.accept()[0] as caller:
            server(caller)
