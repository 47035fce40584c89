"""The commands that a page can give, and the banner's buttons as such commands."""

import re
from collections.abc import Iterator

from qtgames.client.banner import Banner, MoveOffer, Remedy, RemedyOffer, seat_takers
from qtgames.client.commands import hint_for
from qtgames.client.local_players import LocalPlayers
from qtgames.common.i18n import _
from qtgames.web.messages import Order

_MOST_HEIRS = 3
_MNEMONIC = re.compile(r"&(.)")

Offer = dict[str, object]


async def carry_out(order: Order, local: LocalPlayers) -> object:
    """The referee judges each, so a page can do no more than a window."""
    member = local.first
    match order.command:
        case "hint":
            return [hint._asdict() for hint in await hint_for(member)]
        case "start":
            await member.start()
        case "stop":
            await member.stop()
        case "sit":
            await member.sit()
        case "stand":
            await member.stand()
        case "rematch":
            await member.ask_rematch()
        case "resign":
            await member.resign()
        case "take_back":
            await local.take_back()
        case "add_bot":
            await member.add_bot(order.level or "medium")
        case "give_seat":
            await member.give_seat(order.name, to=order.to, bot=order.level)
        case "pause":
            await member.set_paused(not member.copy.held)
        case "allow_chat":
            await member.allow_chat(not member.copy.chat)
        case "kick":
            await member.kick(order.name)
    return None


def offers_of(banner: Banner, local: LocalPlayers) -> list[Offer]:
    return [one for offer in banner.offers for one in _buttons(offer, local)]


def _buttons(offer: MoveOffer | RemedyOffer, local: LocalPlayers) -> Iterator[Offer]:
    label = _MNEMONIC.sub(r"\1", offer.label)
    if isinstance(offer, MoveOffer):
        yield {"label": label, "move": offer.move}
    elif offer.remedy is Remedy.LEAVE:
        yield {
            "label": label if local.first.copy.fixture else _("Leave"),
            "request": {"do": "leave"},
        }
    elif offer.remedy is Remedy.RESUME:
        yield {"label": label, "request": {"do": "command", "command": "pause"}}
    elif offer.remedy is Remedy.GIVE_SEAT:
        for name in local.first.view.away[:1]:
            takers = seat_takers(local.first)
            if takers.bot:
                yield _seat(_("Give Seat to a Bot"), name, level="medium")
            for heir in takers.watchers[:_MOST_HEIRS]:
                yield _seat(_("Give Seat to {name}").format(name=heir), name, to=heir)
    elif offer.remedy is Remedy.GO_ON_WITHOUT:
        for name in local.first.view.away[:1]:
            yield _seat(label, name)


def _seat(label: str, name: str, **heir: str) -> Offer:
    return {
        "label": label,
        "request": {"do": "command", "command": "give_seat", "name": name, **heir},
        "confirm": _("Give {name}'s seat away?").format(name=name),
    }
