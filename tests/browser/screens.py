"""Driving pages as a person does: by what things are called."""

import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.browser.browsers import NewBrowsers

PHONE, LAPTOP = (390, 844), (1366, 768)
# The headless shell comes first: the whole browser draws its own toolbar for every context.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Fewer processes, and no pretending to have a graphics card.
THRIFTY = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]


@contextmanager
def running_chromium():
    """The system's own if there is one, and otherwise Playwright's."""
    installed = map(shutil.which, CHROMIUMS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=next(filter(None, installed), None), args=THRIFTY
        )


class Screen:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, name, within=None, exact=False):
        self.click(self.button(name, within, exact))

    def click(self, locator):
        self.taps += 1
        locator.click()

    def button(self, name, within=None, exact=False):
        return (within or self.ready).get_by_role("button", name=name, exact=exact).first

    @property
    def ready(self):
        """The page, once its scripts have run. Until then it shows its first tab, whatever its
        address says, and a click would keep waiting for a button of that tab."""
        return self.page.locator("body:is([data-ready], :not([data-seat]))")

    def tick(self, label, within=None):
        self.click((within or self.page).get_by_label(label).filter(visible=True).first)

    def type(self, label, text):
        self.taps += 1
        self.page.get_by_label(label, exact=True).filter(visible=True).fill(text)

    def tab(self, name):
        self.click(self.ready.get_by_role("link", name=name, exact=True))

    def world(self, part):
        self.tab("World")
        self.tab(part)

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

    @property
    def light(self):
        return self.page.locator("#status")

    @property
    def toasts(self):
        return self.page.locator("#toasts > *")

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
        expect(self.light).to_have_text("live")
        return self

    def is_settled(self):
        """Every tap has been answered, and what it did is drawn."""
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        return self.is_live()


class Thumb:
    """Taps one spot, or presses keys, at stated times.

    Each event carries its own time, as a real one does, so a busy machine cannot stretch a gap.
    """

    def __init__(self, screen, locator=None):
        self.browser = screen.page.context.new_cdp_session(screen.page)
        if locator:
            locator.hover()
            box = locator.bounding_box()
            self.x, self.y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.start = time.time()

    def again(self):
        """Count from a moment when the taps so far are well past."""
        self.start = self._when(time.time() - self.start + 0.5)
        return self

    def _when(self, seconds):
        time.sleep(max(0, self.start + seconds - time.time()))
        return self.start + seconds

    def tap(self, at=0.0, drift=0):
        event = {"x": self.x + drift, "y": self.y, "button": "left", "clickCount": 1}
        event["timestamp"] = self._when(at)
        for kind in ("mousePressed", "mouseReleased"):
            self.browser.send("Input.dispatchMouseEvent", {"type": kind, **event})
        return self

    def press(self, key, at=0.0):
        text = "\r" if key == "Enter" else key
        event = {"key": key, "timestamp": self._when(at)}
        event["windowsVirtualKeyCode"] = ord(text.upper())
        self.browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": text, **event})
        self.browser.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})
        return self


class Screens:
    """Each is its own browser, with its own cookies. A script or CSP error fails the test."""

    def __init__(self, chromium, site, browsers=None):
        self.browsers = browsers or NewBrowsers(chromium)
        self.site = site
        self.pages = []
        self.errors = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for page in self.pages:
            page.context.remove_listener("weberror", self._failed)
            page.context.remove_listener("console", self._logged)
            self.browsers.give_back(page)
        assert self.errors == []

    def open(self, address="/", size=PHONE, prepare=None, cookies=(), **options):
        page = self.browsers.take(self.site, {"width": size[0], "height": size[1]}, **options)
        self.pages.append(page)
        page.context.on("weberror", self._failed)
        page.context.on("console", self._logged)
        page.context.add_cookies(cookies)
        if prepare:
            prepare(page)
        page.goto(address)
        return Screen(page)

    def by_link(self, link, size=PHONE, **options):
        screen = self.open(link, size, **options)
        screen.tap("Take this seat")
        return screen.is_live()

    def seat(self, person, size=None, **options):
        from tests.visitors import Visitor  # Django is not set up where only pictures are taken.

        size = size or (LAPTOP if person.seat.role != "player" else PHONE)
        # The cookie that the seat's link gives, without loading that page in every test.
        cookies = [
            {"name": name, "value": cookie.value, "url": self.site, "httpOnly": True}
            for name, cookie in Visitor(person.seat).cookies.items()
        ]
        return self.open(f"/at/{person.seat.slug}/", size, cookies=cookies, **options).is_live()

    def _failed(self, error):
        self.errors.append(error.error)

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)
