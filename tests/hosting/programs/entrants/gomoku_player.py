"""A classic Gomoku program, from the protocol's description. It fills one row, and then the next.

Arguments: how it behaves, then the matchmaker's host and port.
"""

import socket
import sys
import time

manner, host, port = sys.argv[1:]
base, size = int(manner == "counts-from-1"), 19 if manner == "wants-19" else 9


def words_of(link):
    for line in link.makefile():
        yield from line.split()


def send(link, *words):
    link.sendall((" ".join(map(str, words)) + "\n").encode())


def five(stones):
    ways = (0, 1), (1, 0), (1, 1), (1, -1)
    return any(
        all((row + n * down, column + n * across) in stones for n in range(5))
        for row, column in stones
        for down, across in ways
    )


matchmaker = socket.create_connection((host, int(port)))
send(matchmaker, "gomoku")
heard = words_of(matchmaker)
if my_turn := next(heard) == "client":
    other = socket.create_connection((next(heard), int(next(heard))))
    send(other, next(heard))
    heard = words_of(other)
    assert next(heard) == "ready"
    send(other, size)
else:
    listener = socket.create_server((host, 0))
    send(matchmaker, listener.getsockname()[1], 4711)
    other = listener.accept()[0]
    heard = words_of(other)
    assert next(heard) == "4711"
    send(other, "ready")
    size = int(next(heard))

mine, theirs = set(), set()
rows = range(base, size + base)
while True:
    if my_turn:
        print("thinking", flush=True)
        if manner == "crashes":
            raise KeyError("lost my board")
        time.sleep(120 * (manner == "hangs"))
        while manner == "floods":
            other.sendall(b"continue\n" * 1000)
        free = [(r, c) for r in rows[::-1] for c in rows if (r, c) not in mine | theirs]
        point = min(mine) if manner == "cheats" and mine else free[0]
        mine.add(point)
        send(other, *point)
        if five(mine):
            assert (next(heard), next(heard)) == ("you", "win")
            send(other, "end")
            break
    else:
        point = int(next(heard)), int(next(heard))
        if point == (-1, -1):
            break
        theirs.add(point)
        if five(theirs):
            send(other, "you win")
            next(heard)
            break
    my_turn = not my_turn
