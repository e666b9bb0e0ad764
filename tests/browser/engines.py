"""Real Firefox and WebKit, over WebDriver. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# Where bin/test puts geckodriver, which Debian does not package.
SEARCHED = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "geckodriver", "bin"))])
PATIENCE = 30
# Sitch takes a tap that comes sooner after the last for a bounce.
BETWEEN_TAPS = 0.6
PASSING = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.StaleElementReferenceException,
)


def needed(engine, *names):
    """The first of these programs that is installed. CI installs them, and so may not skip."""
    found = next(filter(None, (shutil.which(name, path=SEARCHED) for name in names)), None)
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"No play-through in {engine}: {names[0]} is missing. See CONTRIBUTING.md.")
    return found


def without_proxies():
    return {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("Firefox", "firefox", "firefox-esr")
    options.add_argument("-headless")
    # No spare processes, which it starts in case they are wanted.
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    service = webdriver.FirefoxService(needed("Firefox", "geckodriver"), env=without_proxies())
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """Safari's engine, with its popovers switched off: Safari 16 has none."""
    program = needed("WebKit", "WebKitWebDriver")
    builds = [*Path("/usr").glob("lib/*/webkit*gtk-*/MiniBrowser")]
    builds += Path("/usr").glob("lib*/webkit*gtk-*/MiniBrowser")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = needed("WebKit", "MiniBrowser", *map(str, builds))
    options.add_argument("--automation")
    options.add_argument("--features=-PopoverAttribute")
    with _display() as display:
        env = without_proxies() | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        # Or it draws with a graphics card that is itself software.
        env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=env)) as driver:
            yield driver


@contextmanager
def _display():
    command = [needed("WebKit", "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Window:
    """Drives a page by what things are called, as `Screen` does in Chromium."""

    def __init__(self, driver, site):
        self.driver = driver
        self.site = site
        self.tapped = 0

    def until(self, test, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, PASSING)
        return wait.until(lambda _: test(), f"Waited in vain for {what}")

    def run(self, script, *args):
        return self.driver.execute_script(script, *args)

    def open(self, address):
        self.driver.get(address if "://" in address else self.site + address)
        # WebKit's driver does not wait for scripts.
        self.until(lambda: self.run("return document.readyState") == "complete", address)

    def shown(self, xpath):
        """Those that match, if any. WebDriver's own idea of being displayed predates popovers."""
        found = self.driver.find_elements(By.XPATH, xpath)
        return self.run("return [...arguments].filter((each) => each.checkVisibility())", *found)

    def find(self, xpath):
        return self.until(lambda: self.shown(xpath), xpath)[0]

    def tap(self, name):
        named = f'[@aria-label="{name}" or starts-with(normalize-space(), "{name}")]'
        xpath = " | ".join(f"//{tag}{named}" for tag in ("button", "a", "summary", "label"))

        def click():
            target = self.find(xpath)
            self.run("arguments[0].scrollIntoView({block: 'center'})", target)
            target.click()
            return True

        time.sleep(max(0, self.tapped + BETWEEN_TAPS - time.monotonic()))
        self.until(click, f"a tap on {name}")
        self.tapped = time.monotonic()

    def field(self, label):
        labelled = f'@aria-label="{label}" or @id=//label[normalize-space()="{label}"]/@for'
        return self.find(f"//input[{labelled}] | //textarea[{labelled}]")

    def type(self, label, text):
        field = self.field(label)
        field.clear()
        field.send_keys(text)

    def press(self, *keys):
        """Wherever the caret is."""
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def sees(self, text):
        self.until(lambda: text in self.run("return document.body.innerText"), f"“{text}”")

    def reads(self, name, reading):
        self.find(f'//*[@role="meter"][@aria-label="{name}"][@aria-valuetext="{reading}"]')

    def is_live(self):
        """From here on, a script's error is kept for `errors`."""
        self.find('//*[@id="status"][.="live"]')
        self.run(
            """const keep = (event) => (sessionStorage.errors += event.message ?? event.reason);
            for (const type of ["error", "unhandledrejection"]) addEventListener(type, keep);"""
        )

    @property
    def errors(self):
        return self.run("return sessionStorage.errors")
