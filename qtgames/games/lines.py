"""Unbroken lines of pieces: across, down and along both diagonals."""

from collections.abc import Collection, Container, Iterator

from qtgames.games.squares import Square

SquareLine = tuple[Square, ...]

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


def runs_through(pieces: Container[Square], square: Square) -> Iterator[SquareLine]:
    """The whole run in each direction, from end to end, as if ``square`` held a piece."""
    for across, down in DIRECTIONS:
        column, row = square
        while (column - across, row - down) in pieces:
            column, row = column - across, row - down
        run = []
        while (here := Square(column, row)) == square or here in pieces:
            run.append(here)
            column, row = column + across, row + down
        yield tuple(run)


def lines_of(pieces: Collection[Square], length: int) -> tuple[SquareLine, ...]:
    """Every whole run of at least ``length``, each once, in a fixed order."""
    found = []
    for column, row in sorted(pieces):
        for across, down in DIRECTIONS:
            if (column - across, row - down) in pieces:
                continue
            count = 1
            while (column + count * across, row + count * down) in pieces:
                count += 1
            if count >= length:
                found.append(
                    tuple(Square(column + i * across, row + i * down) for i in range(count))
                )
    return tuple(found)
