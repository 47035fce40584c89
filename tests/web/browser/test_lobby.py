import pytest
import pytest_asyncio

import qtgames
from qtgames.common.i18n import LANGUAGES, language_for
from qtgames.hosting.programs.program import Program
from qtgames.hosting.server.config import WebConfig
from tests.hosting.programs.commands import command
from tests.hosting.tournaments.club import Club
from tests.ports import tcp_port
from tests.waiting import until, view_where
from tests.web.browser.phones import expect, from_menu, in_chromium, press, shows, square
from tests.web.chromium import LAPTOP

pytestmark = in_chromium


class WebClub(Club):
    def __init__(self, data):
        super().__init__(data)
        self.web = WebConfig(tcp_port())

    async def start(self):
        await super().start()
        await self.server.serve_web(self.web)
        self.link = self.server.web_link.url


@pytest_asyncio.fixture(loop_scope="module")
async def club(tmp_path):
    async with WebClub(tmp_path) as club:
        await club.start()
        yield club


async def in_lobby(phones, club, name, *device):
    page = await phones.open(club.link, *device)
    await phones.name(page, name)
    await shows(page, f"Playing as {name}")
    return page


async def take_turns(pages, moves):
    for number, move in enumerate(moves):
        await shows(page := pages[number % 2], "Your turn")
        await square(page, move).click()
        await expect(square(page, move)).not_to_have_accessible_name(f"{move}, empty")


async def test_browsers_make_join_and_finish_a_game_through_a_restart(club, phones):
    ann, bob = await in_lobby(phones, club, "Ann"), await in_lobby(phones, club, "Bob", LAPTOP)
    await press(ann, "New Session")
    await ann.get_by_role("radio", name="Tic-tac-toe").check()
    await expect(ann.get_by_label("Session name")).to_have_value("Ann's Tic-tac-toe")
    await press(ann, "Create")
    await press(bob, "Join")
    await take_turns([ann, bob], ["a1", "b1"])
    await club.stop()
    await shows(ann, "The server has been stopped")
    await club.start()
    await take_turns([ann, bob], ["a2", "b2", "a3"])
    await shows(bob, "Ann wins")

    host, other = (ann, bob) if await ann.get_by_text("you, host").count() else (bob, ann)
    await press(host, "Another Game")
    await host.get_by_role("radio", name="Gomoku").check()
    await host.get_by_label("Board size").fill("9")
    await press(host, "Play")
    await expect(other.get_by_role("gridcell")).to_have_count(81)
    await from_menu(other, "Leave")
    await press(other, "Resign")
    await shows(other, "Sessions")


async def test_a_browser_plays_the_computer_and_takes_a_hint(club, phones):
    ann = await in_lobby(phones, club, "Ann")
    await press(ann, "New Session")
    await ann.get_by_role("radio", name="Tic-tac-toe").check()
    await press(ann, "Create")
    await press(ann, "Add Bot")
    await press(ann, "Easy")
    await shows(ann, "Your turn")
    await from_menu(ann, "Hint")
    await expect(ann.locator(".hinted")).to_have_count(1)


async def test_passwords_are_asked_for_and_a_secure_table_is_told(club, phones):
    async with qtgames.connect(str(club.server.own_address), name="Alice") as lobby:
        alice = await lobby.create("Friday", password="tulip")
        await club.server.moderation.set_class_password("year nine")
        bob = await phones.open(club.link)
        await bob.get_by_label("Class password").fill("year ten")
        await phones.name(bob, "Bob")
        await shows(bob, "That is not the class password")
        await expect(bob.get_by_text("Friday")).to_have_count(0)
        await bob.get_by_label("Class password").fill("year nine")
        await press(bob, "Join")
        await shows(bob, "Friday")
        await press(bob, "Join")
        await shows(bob, "not encrypted")
        await bob.get_by_label("Password").fill("tulip")
        await press(bob, "Join")
        await view_where(alice, lambda view: "Bob" in view.members)
        await until(lambda: any("not encrypted" in line.text for line in alice.messages))


async def test_a_tournament_takes_browsers_to_their_tables_and_shows_the_standings(club, phones):
    await club.open(system="round-robin")
    pages = {name: await in_lobby(phones, club, name) for name in ("Ann", "Bob", "Cy")}
    for page in pages.values():
        await press(page, "Sign Up")
        await shows(page, "You have entered")
    await club.organiser.start_round()
    (table,) = club.listing.tables
    first, second = pages.pop(table.first), pages.pop(table.second)
    (resting,) = pages.values()
    await take_turns([first, second], ["a1", "b1"])
    await press(resting, "Watch")
    await expect(square(resting, "b1")).to_have_accessible_name("b1, O")
    await first.reload()
    await take_turns([first, second], ["a2", "b2", "a3"])
    await press(first, "Back to the Tournament")
    await shows(first, f"You beat {table.second}")
    await expect(first.locator(".standings .me td").nth(2)).to_have_text("1")
    await club.organiser.start_round()
    await until(lambda: all(table.begun for table in club.listing.tables))


async def test_an_author_reads_the_cause_and_transcript_of_their_programs_fault(club, phones):
    await club.open(game="gomoku", move_s=0.1)
    await club.organiser.add_program(
        "Deep", "Zoë", Program("engine", command=command("engine", "hangs"))
    )
    await club.organiser.add_program("Hal", "", Program("bot", "easy"))
    page = await in_lobby(phones, club, "Zoë")
    await shows(page, "Deep, by Zoë")
    await club.organiser.start_round()
    await shows(page, "Ties are broken by Buchholz")
    await press(page, "Programs' Faults")
    await press(page, "Deep v Hal, round 1")
    await shows(page, "Deep, by Zoë: The engine did not answer")
    await shows(page, "> START 15")


async def test_a_page_can_go_on_from_each_game_to_each_other(club, phones):
    ann = await in_lobby(phones, club, "Ann")
    await press(ann, "New Session")
    await press(ann, "Create")
    games = ["Take 4", "Gomoku", "Tic-tac-toe", "Scrabble", "Mazewar"]
    for game in (games[step * stride % 5] for stride in range(1, 5) for step in range(1, 6)):
        await from_menu(ann, "Another Game")
        await ann.get_by_role("radio", name=game).check()
        await press(ann, "Play")
        await expect(ann.get_by_role("heading", level=1)).to_have_text(f"Ann's {game}")
        drawn = ann.get_by_text("Ready to fire") if game == "Mazewar" else square(ann, "b2")
        await expect(drawn.first).to_be_visible()


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_sessions_name_and_the_players_own_have_room_in_each_language(club, phones, code):
    said = language_for([code]).catalogue.gettext
    async with qtgames.connect(f"127.0.0.1:{club.config.port}", name="Ann") as lobby:
        await lobby.create("Friday", game="gomoku")
        page = await phones.open(club.link, locale=code)
        await page.set_viewport_size({"width": 360, "height": 640})
        await page.get_by_label(said("Your name")).fill("Femke")
        await page.keyboard.press("Enter")
        await page.get_by_role("button", name=said("Join"), exact=True).wait_for()
        assert (await page.locator(".list b").bounding_box())["height"] < 30
        own = page.get_by_role("button", name="Femke")
        assert await own.evaluate("(one) => one.scrollWidth <= one.clientWidth")
