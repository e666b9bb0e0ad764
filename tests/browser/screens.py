"""Driving pages as a person does: by what things are called."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE, LAPTOP = (390, 844), (1366, 768)


@contextmanager
def running_chromium():
    """The system's own if there is one, and otherwise Playwright's."""
    installed = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(filter(None, installed), None))


class Screen:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, name, within=None, exact=False):
        self.click((within or self.page).get_by_role("button", name=name, exact=exact).first)

    def click(self, locator):
        self.taps += 1
        locator.click()

    def tick(self, label, within=None):
        self.click((within or self.page).get_by_label(label).filter(visible=True).first)

    def type(self, label, text):
        self.taps += 1
        self.page.get_by_label(label, exact=True).filter(visible=True).fill(text)

    def tab(self, name):
        self.click(self.page.get_by_role("link", name=name, exact=True))

    def unfold(self, text):
        self.click(self.page.locator("summary", has_text=text).filter(visible=True).first)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def tray(self):
        return self.page.locator(".tray")

    @property
    def log(self):
        return self.page.locator(".log")

    def prompt(self, text):
        return self.page.locator(".prompt", has_text=text).filter(visible=True).first

    def confirm(self):
        self.click(self.page.locator("#dialog-confirm"))
        expect(self.dialog).to_be_hidden()

    def meter(self, name):
        return self.page.get_by_role("meter", name=name, exact=True)

    def reads(self, name, time):
        expect(self.meter(name)).to_have_attribute("aria-valuetext", time)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def is_live(self):
        expect(self.page.locator("#status")).to_have_text("live")
        return self


class Screens:
    """Each is its own browser, with its own cookies. A script or CSP error fails the test."""

    def __init__(self, chromium, site):
        self.chromium = chromium
        self.site = site
        self.contexts = []
        self.errors = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert self.errors == []

    def open(self, address="/", size=PHONE, prepare=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = self.chromium.new_context(viewport=viewport, base_url=self.site, **options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: self.errors.append(error.error))
        context.on("console", self._logged)
        self.contexts.append(context)
        page = context.new_page()
        if prepare:
            prepare(page)
        page.goto(address)
        return Screen(page)

    def by_link(self, link, size=PHONE, **options):
        screen = self.open(link, size, **options)
        screen.tap("Take this seat")
        return screen.is_live()

    def seat(self, person, size=None, **options):
        size = size or (LAPTOP if person.seat.role != "player" else PHONE)
        return self.by_link(f"/seat/{person.seat.token}/", size, **options)

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)
