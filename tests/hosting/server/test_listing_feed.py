from dataclasses import replace
from random import Random

import pytest

from qtgames.common import limits
from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.hosting.server.listing_feed import ListingFeed
from qtgames.session.codec import encode
from qtgames.transports.listing import Listing
from qtgames.transports.server.messages import PAGE_ENTRIES, Page, decode_from_lobby


class Reader:
    def __init__(self):
        self.listings, self.pages = {}, []

    def send(self, data):
        self.pages.append(page := decode_from_lobby(data))
        self.listings.update((one.name, one) for one in page.listings(""))
        for name in page.gone:
            self.listings.pop(name, None)


def listing(name, members=1):
    return Listing(name, "take4", False, members, 1, "0" * 16, players=("Ann",) * members)


async def test_a_long_list_comes_in_pages_and_a_change_comes_alone():
    board, reader = ListingFeed(ChangeNotifier()), Reader()
    for name in map(str, range(450)):
        board.post(name, listing(name))
    await board.update(reader)
    for members in range(2, 9):
        board.post("7", listing("7", members))
    await board.update(reader)
    assert [len(page.listed) for page in reader.pages] == [200, 200, 50, 1]
    assert reader.listings == board.listings


@pytest.mark.parametrize("seed", range(3))
async def test_a_reader_ends_up_with_the_list_however_rarely_it_reads(seed):
    board, rng = ListingFeed(ChangeNotifier()), Random(seed)
    readers = {Reader(): chance for chance in (0.2, 0.01, 0.001)}
    for _ in range(6_000):
        name = str(rng.randrange(600))
        board.post(name, listing(name, rng.randrange(3)) if rng.random() < 0.6 else None)
        for reader, chance in readers.items():
            if rng.random() < chance:
                await board.update(reader)
                assert reader.listings == board.listings
    assert len(board._log) < 1_500


def test_a_page_of_the_longest_names_fits_in_a_message():
    players = ("\U0001f600" * limits.PLAYER_NAME_CHARS,) * limits.LISTED_PLAYERS
    names = (chr(0x1F600 + n) * limits.SESSION_NAME_CHARS for n in range(PAGE_ENTRIES))
    page = Page.of([replace(listing(name), players=players) for name in names], ())
    assert len(encode(page)) < limits.MESSAGE_BYTES
