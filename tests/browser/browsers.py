"""Browsers for `Screens`: new ones, or ones that earlier tests have finished with.

A new one starts a process and fetches some 70 files, which costs as much as the rest of a short
test. One that is used again keeps only those files.
"""

from contextlib import suppress
from functools import wraps

from playwright.sync_api import Error

# Nothing takes these back, or not simply, so a browser that has had one is not used again.
LASTING_ON_A_PAGE = ("add_init_script", "emulate_media", "on", "once", "route_web_socket")
LASTING_ON_A_CONTEXT = (
    *("add_init_script", "grant_permissions", "new_cdp_session", "new_page"),
    *("route", "route_web_socket"),
)
LASTING_ON_A_CLOCK = ("install", "pause_at", "set_fixed_time", "set_system_time")
# Of the same site, so that it has the same storage and stays in the same process.
EMPTY_PAGE = "/static/icons/icon.svg"


class NewBrowsers:
    def __init__(self, chromium):
        self.chromium = chromium

    def take(self, site, viewport, **options):
        """The page of a browser with no cookies and nothing stored."""
        # Drawing animations in software costs more than the tests themselves.
        options.setdefault("reduced_motion", "reduce")
        context = self.chromium.new_context(viewport=viewport, base_url=site, **options)
        context.set_default_timeout(30_000)
        return context.new_page()

    def give_back(self, page):
        page.context.close()


class UsedBrowsers(NewBrowsers):
    def __init__(self, chromium):
        super().__init__(chromium)
        self.site = None
        self.idle = []
        self.reusable = set()

    def take(self, site, viewport, **options):
        if options:
            return super().take(site, viewport, **options)
        if site != self.site:
            self.site = site
            while self.idle:
                super().give_back(self.idle.pop())
        if self.idle:
            page = self.idle.pop()
            page.set_viewport_size(viewport)
            return page
        page = super().take(site, viewport)
        self._watch(page)
        return page

    def give_back(self, page):
        if page in self.reusable:
            with suppress(Error):
                _wipe(page)
                self.idle.append(page)
                return
        self.reusable.discard(page)
        super().give_back(page)

    def _watch(self, page):
        context = page.context
        devtools = context.new_cdp_session(page)

        def forget_files(offline):
            """Or a page that is offline would find the scripts that an earlier test fetched."""
            if offline:
                devtools.send("Network.clearBrowserCache")

        _before(context, "set_offline", forget_files)
        self.reusable.add(page)
        for owner, names in (
            (page, LASTING_ON_A_PAGE),
            (context, LASTING_ON_A_CONTEXT),
            (context.clock, LASTING_ON_A_CLOCK),
        ):
            for name in names:
                _before(owner, name, lambda *_, **__: self.reusable.discard(page))


def _before(owner, name, first):
    method = getattr(owner, name)

    @wraps(method)
    def both(*args, **options):
        first(*args, **options)
        return method(*args, **options)

    setattr(owner, name, both)


def _wipe(page):
    page.context.set_offline(False)
    page.goto(EMPTY_PAGE)
    page.unroute_all(behavior="ignoreErrors")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.context.clear_cookies()
    page.mouse.move(0, 0)
