"""The games, and the interfaces that they implement. ``catalogue`` lists them.

Each game is a package with the same parts, each a module or a package of its own:

- ``rules`` implements ``base.Game``. It is pure: functions over frozen values, with no socket,
  clock, thread or process. Scrabble's rules also read the built-in dictionary, once.
- ``bot`` implements ``bot.Bot``. It may keep caches, read its tables and time its search.
- ``records``, where other programs have a file format, implements ``record.Format``. It is pure:
  bytes to a state and back.

Rules import neither of the other two. Apart from those parts, ``scrabble.words`` reads word lists
from files, and ``gomoku.gomocup`` runs other programs. ``duel`` is what Gomoku and tic-tac-toe
share. Of the modules beside this one only ``catalogue``, which finds plug-ins, is not pure.

No ``__init__`` here imports anything, so that naming one module never loads a whole game.
"""
