"""People at one table each read their own browser's language."""

import pytest

from qtgames.common.i18n import LANGUAGES, language_for
from tests.web.browser.phones import expect, in_chromium, press, shows, square

pytestmark = in_chromium

CLIPPED = """() => [...document.querySelectorAll("html, dialog, button, [role=tab], label")]
  .filter((one) => one.checkVisibility() && !one.closest("[role=grid]"))
  .filter((one) => {
    const { left, right } = one.getBoundingClientRect();
    return one.scrollWidth > one.clientWidth + 1 || left < -1 || right > innerWidth + 1;
  })
  .map((one) => `${one.tagName} ${one.innerText.slice(0, 40)}`)"""


def words(code):
    return language_for([code]).catalogue.gettext


async def join(phones, link, name, locale):
    page, said = await phones.open(link, locale=locale), words(locale)
    await page.get_by_label(said("Your name")).fill(name)
    await press(page, said("Join"))
    await page.locator(".stage > *").wait_for()
    return page


async def test_two_phones_and_their_host_each_read_their_own_language(table, phones):
    alice, link = await table("tictactoe")
    bob = await join(phones, link, "Bob", "de-AT")
    cy = await join(phones, link, "Cy", "pl")
    assert alice.view.status == "Alice to move"
    for page, code in ((bob, "de"), (cy, "pl")):
        await expect(page.locator("html")).to_have_attribute("lang", code)
        status = words(code)("{name} to move").format(name="Alice")
        assert status != alice.view.status
        await shows(page, status)


async def test_the_referee_refuses_a_phone_in_its_own_language(table, phones):
    alice, link = await table("tictactoe")
    bob = await join(phones, link, "Bob", "de")
    await alice.play("a1")
    await shows(bob, words("de")("Your turn"))
    await square(bob, "a1").tap()
    await expect(bob.locator(".remark")).to_contain_text("besetzt")


async def test_a_language_that_qtgames_lacks_gets_english(table, phones):
    _alice, link = await table("tictactoe")
    await shows(await phones.join(link, "Bob", locale="ja"), "Alice to move")


@pytest.mark.parametrize("code", LANGUAGES)
async def test_nothing_is_clipped_on_the_narrowest_phone(table, phones, code):
    for game in ("scrabble", "gomoku", "mazewar"):
        alice, link = await table(game, name=game)
        bob = await join(phones, link, "Bob", code)
        if game == "scrabble":
            await alice.start()
            if alice.view.turn == "Alice":
                await alice.play("pass")
            await bob.get_by_role("button", name=words(code)("Pass"), exact=True).wait_for()
        assert await bob.evaluate(CLIPPED) == []
        await press(bob, words(code)("Menu"))
        await bob.get_by_role("dialog").wait_for()
        assert await bob.evaluate(CLIPPED) == []
        await bob.close()
