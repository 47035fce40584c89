"""A Gomocup engine that fills the board row by row. Its argument says how it goes wrong."""

import subprocess
import sys
import time

trouble, taken, size = sys.argv[1], set(), 0


def move():
    if trouble == "crashes":
        raise KeyError("lost my board")
    if trouble == "hangs":
        subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(120)", __file__])
        time.sleep(120)
    while trouble == "floods":
        print("MESSAGE thinking\n" * 1000)
    point = next((x, y) for y in range(size) for x in range(size) if (x, y) not in taken)
    if trouble == "cheats" and taken:
        point = min(taken)
    if trouble == "takes-six":
        point = 3, 3
    taken.add(point)
    print(*point, sep=",", flush=True)


for line in sys.stdin:
    word, *rest = line.replace(",", " ").split()
    if word == "START":
        size = int(rest[0])
        time.sleep(1.5 * (trouble == "starts-slowly"))
        print("ERROR 20 only" if trouble == "wants-20" else "OK", flush=True)
    elif word == "END":
        break
    elif word.isdigit():
        taken.add((int(word), int(rest[0])))
    elif word in ("BEGIN", "TURN", "DONE"):
        taken.add(tuple(map(int, rest))) if rest else None
        move()
