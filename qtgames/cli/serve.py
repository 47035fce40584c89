"""``qtgames serve``: the server, with no window, until it is stopped."""

from argparse import Namespace
from pathlib import Path

from qtgames.cli.running import run_until_stopped
from qtgames.common import ports
from qtgames.common.i18n import _, ngettext
from qtgames.hosting.server.collector import collect_on_growth
from qtgames.hosting.server.config import WebConfig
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
        connections_per_address=arguments.connections_per_address,
        sessions_per_address=arguments.sessions_per_address,
    )
    return run_until_stopped(_serve(config), arguments.verbose)


def _web(arguments: Namespace) -> WebConfig | None:
    port, names = arguments.web_port, tuple(arguments.web_name or ())
    files = arguments.web_cert or arguments.web_key, arguments.web_key
    if port is None and not (names or any(files)):
        return None
    certificate, key = (Path(file).expanduser() if file else None for file in files)
    return WebConfig(ports.WEB if port is None else port, certificate, key, names)


async def _serve(config: ServerConfig) -> int:
    async with Server(config) as server:
        print("\n".join(_introduction(server)), flush=True)
        await collect_on_growth()
    return 0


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
    if count := len(server.sessions()):
        sentence = ngettext("{n} session was restored.", "{n} sessions were restored.", count)
        lines.append(sentence.format(n=count))
    lines.append(_("Games are stored in {path}. Ctrl+C stops the server.").format(path=server.data))
    return lines
