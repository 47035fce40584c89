"""Browsers that are used as a person would. A script error or a breach of policy fails the test."""

import re

import pytest

from tests.web.chromium import PHONE

in_chromium = pytest.mark.asyncio(loop_scope="module")


def expect(locator):
    from playwright.async_api import expect

    return expect(locator)


def square(page, name):
    return page.get_by_role("gridcell", name=re.compile(f"^{name},"))


def press(page, label):
    return page.get_by_role("button", name=label, exact=True).last.click()


async def from_menu(page, label):
    await press(page, "Menu")
    await page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()


def shows(page, text):
    return expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


class Phones:
    def __init__(self, browser):
        self.faults = []
        self._browser = browser
        self._contexts = []

    async def open(self, link, device=PHONE, **more):
        """In a browser that has never been here."""
        context = await self._browser.new_context(**device, **more)
        self._contexts.append(context)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._on_console)
        page = await context.new_page()
        await page.goto(link)
        return page

    async def name(self, page, name):
        await page.get_by_label("Your name").fill(name)
        await page.get_by_role("button", name="Join").click()

    async def join(self, link, name, device=PHONE, **more):
        page = await self.open(link, device, **more)
        await self.name(page, name)
        await page.locator(".stage > *").wait_for()
        return page

    async def aclose(self):
        for context in self._contexts:
            await context.close()

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)
