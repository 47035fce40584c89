"""``qtgames forget``: drop a server's remembered key, so that its next one is accepted."""

from argparse import Namespace

from qtgames.cli.running import log_to_terminal
from qtgames.common.i18n import _
from qtgames.transports.address import parse_address
from qtgames.transports.server.dialler import forget_key, server_name


def run(arguments: Namespace) -> int:
    log_to_terminal(arguments.verbose)
    address = parse_address(arguments.address)
    if forget_key(address):
        sentence = _("The key of {server} is forgotten. The next one it shows will be remembered.")
    else:
        sentence = _("No key was remembered for {server}.")
    print(sentence.format(server=server_name(address)))
    return 0
