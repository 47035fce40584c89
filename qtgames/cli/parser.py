"""What the command line accepts. A wrong call gets a sentence on standard error, and status 2."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from argparse import RawDescriptionHelpFormatter as Verbatim
from collections.abc import Callable, Sequence
from typing import NoReturn

from qtgames import __version__
from qtgames.cli.argparse_words import translate_argparse
from qtgames.common import limits, ports
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.common.names import player_name, session_name
from qtgames.games.catalogue import BUILT_IN, entry

_USAGE = """\
qtgames [--p2p NAME | --connect ADDRESS [--name NAME]]
        [--new SESSION [--game GAME] | --join SESSION [--watch]]
qtgames (--ttt | --gomoku) HOST [PORT] [--name NAME]
qtgames COMMAND ...""".replace("\n", "\n " + " " * len(_("usage:")))

_CLASSIC = {
    "ttt": _("play a classic tic-tac-toe server"),
    "gomoku": _("find an opponent at a classic Gomoku matchmaker"),
}

_VARIABLES = _("""\
environment:
  QTGAMES_PASSWORD        the password for --new, --join and bot
  QTGAMES_CLASS_PASSWORD  the class password of a server that asks for one
  QTGAMES_HOME            the folder for settings, identity, saves and logs
  QTGAMES_INTERFACES      use only these interfaces; "loopback" stays on this computer
  QTGAMES_DISCOVERY_PORT  another UDP port for finding sessions""")


class _Parser(ArgumentParser):
    def __init__(self, prog: str, description: str, **more: str) -> None:
        super().__init__(
            prog,
            more.get("usage"),
            description,
            more.get("epilog"),
            formatter_class=Verbatim,
            allow_abbrev=False,
        )
        self.suggest_on_error = False  # Newer Pythons would do so in English.
        self.add_argument("--verbose", action="store_true", help=_("say what is going on"))

    def error(self, message: str) -> NoReturn:
        message = re.sub(r"(?<=://)\S*@", "", message)  # A misplaced address may hold a login.
        hint = _("Try “{command} --help”.").format(command=self.prog)
        self.exit(2, f"{self.prog}: {message.rstrip('.')}.\n{hint}\n")


def _checked(check: Callable[[str], object]) -> Callable[[str], str]:
    def convert(text: str) -> str:
        try:
            check(text)
        except Error as error:
            raise ArgumentTypeError(str(error)) from None
        return text

    return convert


def _known_address(text: str) -> None:
    from qtgames.transports.address import parse_address, transport_path

    transport_path(parse_address(text).scheme)


_player, _session, _address = (
    _checked(player_name),
    _checked(session_name),
    _checked(_known_address),
)


def _open(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.set_defaults(module="window", desktop=None)


def _list(parser: ArgumentParser) -> None:
    parser.add_argument("address", metavar="ADDRESS", nargs="?", default="p2p", type=_address)
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def _check(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+")
    parser.add_argument("--json", action="store_true", help=_("print one JSON object a line"))


def _review(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    parser.add_argument("--engine", metavar="NAME", help=_("a Gomocup engine from Preferences"))


def _export(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_("a saved game or a record"))
    parser.add_argument("out", metavar="OUT", help=_("its suffix chooses the format, as in a.gcg"))


def _bot(parser: ArgumentParser) -> None:
    parser.add_argument("address", metavar="ADDRESS", type=_address)
    parser.add_argument(
        "--join", metavar="SESSION", type=_session, help=_("default: the first with a free seat")
    )
    parser.add_argument("--name", type=_player, help=_("the bot's name"))
    parser.add_argument(
        "--level", type=str.lower, choices=("easy", "medium", "hard"), default="medium"
    )


def _number(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most:
            return int(text)
        sentence = _("“{text}” is not a number from {least} to {most}")
        raise ArgumentTypeError(sentence.format(text=text, least=least, most=most))

    return convert


def _serve(parser: ArgumentParser) -> None:
    add, port, cap = parser.add_argument, _number(0, 65_535), _number(1, 1_000_000)
    add("--bind", metavar="ADDR", default="", help=_("listen at this address only"))
    any_port = _("default {port}; 0 is any free one").format(port=ports.SERVER)
    add("--port", metavar="N", type=port, default=ports.SERVER, help=any_port)
    add("--data", metavar="DIR", help=_("the folder for the server's key and games"))
    add("--ttt-port", metavar="N", type=port, help=_("also play classic tic-tac-toe"))
    add("--gomoku-port", metavar="N", type=port, help=_("also be a classic Gomoku matchmaker"))
    add("--spar", choices=("first", "second"), help=_("give each Gomoku caller a bot in this role"))
    add("--web-port", metavar="N", type=port, help=_("also serve browsers"))
    add("--web-cert", metavar="FILE", help=_("encrypt the page with this PEM certificate"))
    add("--web-key", metavar="FILE", help=_("its key, if that is in a file of its own"))
    add("--web-name", metavar="HOST", action="append", help=_("a name that browsers call it by"))
    add("--no-announce", action="store_true", help=_("stay out of nearby lobbies"))
    add("--owner", metavar="NAME", help=_("whoever plays as NAME from this home folder"))
    for flag, text in (
        ("--owner-only", _("leave making sessions to the owner")),
        ("--class-password", _("ask for one, which is read from the terminal or standard input")),
        ("--chat", _("let others than the owner chat")),
    ):
        add(flag, action=BooleanOptionalAction, help=text)
    add("--let-back", metavar="NAME", action="append", default=[], help=_("undo a removal"))
    for flag, usual in (
        ("--connections-per-address", limits.CONNECTIONS_PER_ADDRESS),
        ("--sessions-per-address", limits.SESSIONS_PER_ADDRESS),
    ):
        add(flag, metavar="N", type=cap, default=usual, help=_("default {n}").format(n=usual))


def _entrant(kind: str) -> Callable[[str], tuple[str, str, str]]:
    def convert(text: str) -> tuple[str, str, str]:
        name, value = _named(text, "NAME=COMMAND")
        return kind, _player(name), value

    return convert


def _named(text: str, form: str = "NAME=VALUE") -> tuple[str, str]:
    name, _equals, value = map(str.strip, text.partition("="))
    if not (name and value):
        raise ArgumentTypeError(_("“{text}” is not {form}").format(text=text, form=form))
    return name, value


def _bot_entrant(text: str) -> tuple[str, str, str]:
    from qtgames.games.values import level_named

    return "bot", "", level_named(_checked(level_named)(text))


def _seconds(text: str) -> float:
    if re.fullmatch(r"[0-9]{0,4}[.,]?[0-9]+", text) and 0 < float(text.replace(",", ".")) <= 3600:
        return float(text.replace(",", "."))
    sentence = _("“{text}” is not a number of seconds above 0 and up to 3600")
    raise ArgumentTypeError(sentence.format(text=text))


def _tournament(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", required=True, type=_checked(entry), help="gomoku, tictactoe, scrabble")
    for flag, form, convert, text in (
        ("--bot", "LEVEL", _bot_entrant, _("enter a built-in bot: easy, medium or hard")),
        ("--engine", "NAME=COMMAND", _entrant("engine"), _("enter a Gomocup engine")),
        (
            "--classic",
            "NAME=COMMAND",
            _entrant("caller"),
            _(
                "enter a classic Gomoku program or tic-tac-toe client, which is given a host and "
                "a port. With NAME=PORT, its author runs it and calls that port"
            ),
        ),
        (
            "--classic-server",
            "NAME=COMMAND",
            _entrant("server"),
            _("enter a tic-tac-toe server, which is given a port, or is at NAME=HOST:PORT"),
        ),
    ):
        add(flag, dest="entrants", action="append", metavar=form, type=convert, help=text)
    add("--move-seconds", metavar="N", type=_seconds, default=5.0, help=_("default 5"))
    swiss = _("play Swiss rounds, not a double round robin")
    add("--swiss", metavar="ROUNDS", nargs="?", const=0, type=_number(1, 30), help=swiss)
    option = _("an option of the game, as in size=19")
    add("--option", metavar="NAME=VALUE", action="append", type=_named, default=[], help=option)
    first_row = _("the first row and column for classic Gomoku programs; default 0")
    add("--count-from", metavar="{0,1}", type=_number(0, 1), default=0, help=first_row)
    add("--json", action="store_true", help=_("print JSON"))
    add("--csv", metavar="FILE", help=_("write the standings"))
    add("--records", metavar="DIR", help=_("write every game, and the transcript of each fault"))


def _server_address(text: str) -> None:
    from qtgames.transports.address import parse_address

    if parse_address(text).scheme != "qtgames":
        raise Error(_("Only a qtgames server has a key. Give its address, as HOST or HOST:PORT."))


def _forget(parser: ArgumentParser) -> None:
    parser.add_argument("address", metavar="ADDRESS", type=_checked(_server_address))


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None] | None]] = {
    "open": (_("step through a saved game or a record, in a window"), _open),
    "list": (_("list the sessions at an address"), _list),
    "check": (_("replay records and print their results"), _check),
    "review": (_("judge every move of a saved game or a record"), _review),
    "export": (_("write a saved game or a record in another format"), _export),
    "bot": (_("join a session as a computer player, with no window"), _bot),
    "tournament": (_("run a tournament among programs, with no window"), _tournament),
    "serve": (_("run a server, with no window"), _serve),
    "forget": (_("drop a server's remembered key"), _forget),
    "pbrain": (_("be a Gomocup engine on standard input and output"), None),
    "think": ("", None),
    "compile-words": ("", None),
}


def parse(argv: Sequence[str]) -> Namespace:
    translate_argparse()
    command = next((word for word in argv if word != "--verbose"), "")
    if command not in _COMMANDS:
        return _parse_window(argv)
    description, add_arguments = _COMMANDS[command]
    parser = _Parser(f"qtgames {command}", description)
    parser.set_defaults(module=command.replace("-", "_"))
    if add_arguments is not None:
        add_arguments(parser)
    rest = list(argv)
    rest.remove(command)
    return parser.parse_args(rest)


def _parse_window(argv: Sequence[str]) -> Namespace:
    commands = "".join(f"  {name:12}{text}\n" for name, (text, _add) in _COMMANDS.items() if text)
    parser = _Parser(
        "qtgames",
        _("Play games with the people on your network. With no arguments, opens the lobby."),
        usage=_USAGE,
        epilog=_("commands:") + f"\n{commands}\n{_VARIABLES}",
    )
    parser.set_defaults(module="window", file=None)
    version = f"qtgames {__version__}"
    parser.add_argument("--version", action="version", version=version, help=_("print the version"))
    parser.add_argument("extra", nargs="*", help=SUPPRESS)
    parser.add_argument("--desktop", nargs="?", help=SUPPRESS)  # The menu entry's, with any file.
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--p2p", metavar="NAME", nargs="?", const="", help=_("play nearby, with no server, as NAME")
    )
    where.add_argument(
        "--connect", metavar="ADDRESS", type=_address, help=_("an address or an invitation")
    )
    for scheme, text in _CLASSIC.items():
        where.add_argument(f"--{scheme}", metavar=("HOST", "PORT"), nargs="+", help=text)
    parser.add_argument("--name", type=_player, help=_("your name, with --connect"))
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--new", metavar="SESSION", type=_session, help=_("make a session"))
    what.add_argument("--join", metavar="SESSION", type=_session, help=_("join a session"))
    parser.add_argument("--game", type=_checked(entry), help=", ".join(BUILT_IN))
    parser.add_argument("--watch", action="store_true", help=_("join without taking a seat"))
    arguments = parser.parse_args(argv)
    if problem := _spell_out_classic(arguments) or _contradiction(arguments):
        parser.error(problem)
    if arguments.p2p is not None:
        arguments.connect, arguments.name = "p2p", arguments.p2p
    return arguments


def _spell_out_classic(arguments: Namespace) -> str | None:
    """Turn ``--ttt HOST PORT`` into ``--connect``, or say what is wrong with it."""
    for scheme in _CLASSIC:
        if words := getattr(arguments, scheme):
            host, *port = words
            if len(port) > 1 or arguments.new:
                return _("--{scheme} takes a host and a port, and no more").format(scheme=scheme)
            if host.count(":") > 1 and not host.startswith("["):
                host = f"[{host}]"
            arguments.connect = ":".join([f"{scheme}://{host}", *port])
            try:
                _known_address(arguments.connect)
            except Error as error:
                return str(error)
    return None


def _contradiction(arguments: Namespace) -> str | None:
    if arguments.extra:
        if arguments.p2p:
            sentence = _("unexpected argument “{text}”. A name with a space needs quotes")
        else:
            sentence = _("unexpected argument “{text}”: it is not a command or an option")
        return sentence.format(text=arguments.extra[0])
    if arguments.p2p == "":
        return _("--p2p needs your name, as in: qtgames --p2p Alice")
    if arguments.p2p is not None:
        try:
            player_name(arguments.p2p)
        except Error as error:
            return str(error)
        if arguments.name:
            return _("--p2p already gives your name, so --name is one too many")
    elif (arguments.new or arguments.join) and not arguments.connect:
        return _("--new and --join go with --p2p NAME or --connect ADDRESS")
    if arguments.game and not arguments.new:
        return _("--game goes with --new SESSION")
    if arguments.watch and not (arguments.join or "#" in (arguments.connect or "")):
        return _("--watch goes with --join SESSION")
    return None
