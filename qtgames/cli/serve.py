"""``qtgames serve``: the server, with no window, until it is stopped."""

import getpass
import sys
from argparse import Namespace
from pathlib import Path

from qtgames.cli.running import run_until_stopped
from qtgames.common import ports
from qtgames.common.errors import Refused
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import folded, joined
from qtgames.hosting.server.collector import collect_on_growth
from qtgames.hosting.server.config import WebConfig
from qtgames.hosting.server.moderation import Moderation
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.transports.address import Address


def run(arguments: Namespace) -> int:
    unported_spar = arguments.spar and arguments.gomoku_port is None
    config = ServerConfig(
        bind=arguments.bind,
        port=arguments.port,
        data=Path(arguments.data).expanduser() if arguments.data else None,
        ttt_port=arguments.ttt_port,
        gomoku_port=ports.GOMOKU if unported_spar else arguments.gomoku_port,
        spar=arguments.spar,
        web=_web(arguments),
        announce=not arguments.no_announce,
        owner=arguments.owner,
        owner_only=arguments.owner_only,
        chat=arguments.chat,
        class_password=_class_password(arguments.class_password),
        connections_per_address=arguments.connections_per_address,
        sessions_per_address=arguments.sessions_per_address,
    )
    return run_until_stopped(_serve(config, arguments.let_back), arguments.verbose)


def _web(arguments: Namespace) -> WebConfig | None:
    port, names = arguments.web_port, tuple(arguments.web_name or ())
    files = arguments.web_cert or arguments.web_key, arguments.web_key
    if port is None and not (names or any(files)):
        return None
    certificate, key = (Path(file).expanduser() if file else None for file in files)
    return WebConfig(ports.WEB if port is None else port, certificate, key, names)


def _class_password(wanted: bool | None) -> str | None:
    """Never an argument, which other users of the computer could read."""
    if not wanted:
        return None if wanted is None else ""
    try:
        typed = getpass.getpass(_("Class password: ")) if sys.stdin.isatty() else input()
    except (EOFError, UnicodeError):
        typed = ""
    if not typed.strip():
        raise Refused(_("No class password was given."))
    return typed.removeprefix("\ufeff").rstrip("\r")


async def _serve(config: ServerConfig, let_back: list[str]) -> int:
    async with Server(config) as server:
        for name in let_back:
            _let_back(server.moderation, name)
        print("\n".join(_introduction(server)), flush=True)
        await collect_on_growth()
    return 0


def _let_back(moderation: Moderation, name: str) -> None:
    removals = [one for one in moderation.rules.removed if folded(one.name) == folded(name)]
    if not removals:
        print(_("Nobody called {name} has been removed.").format(name=name), file=sys.stderr)
    for removal in removals:
        moderation.let_back(removal)


def _rules(moderation: Moderation) -> list[str]:
    """They are stored, and so may come from an earlier run or from the window."""
    rules = moderation.rules
    removed, muted = (joined(one.name for one in some) for some in (rules.removed, rules.muted))
    lines = {
        _("Its owner is {name}.").format(name=rules.owner): rules.owner,
        _("It asks for a class password."): moderation.asks_password,
        _("Only the owner makes sessions."): rules.owner_only,
        _("Only the owner can chat."): not rules.chat,
        _("Muted: {names}.").format(names=muted): muted,
        _("Removed: {names}.").format(names=removed): removed,
    }
    return [line for line, holds in lines.items() if holds]


def _introduction(server: Server) -> list[str]:
    addresses = server.addresses()
    width = max(len(one.address) for one in addresses)
    lines = [_("The server is running. Give your friends an address:")]
    lines += [f"  {one.address:{width}}  {one.note}" for one in addresses]
    if server.web_link is not None:
        lines.append(_("Browsers: {address}").format(address=server.web_link.url))
    titles = {"ttt": _("Classic tic-tac-toe: {address}"), "gomoku": _("Classic Gomoku: {address}")}
    for scheme, port in server.classic_ports.items():
        lines.append(titles[scheme].format(address=Address(scheme, addresses[0].host, port)))
    lines.append(_("Its key is {key}.").format(key=server.key))
    lines += _rules(server.moderation)
    if count := len(server.sessions()):
        sentence = ngettext("{n} session was restored.", "{n} sessions were restored.", count)
        lines.append(sentence.format(n=count))
    lines.append(_("Games are stored in {path}. Ctrl+C stops the server.").format(path=server.data))
    return lines
