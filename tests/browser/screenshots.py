"""Plays a moment of the demo on a throwaway server, and photographs it for the README."""

import tempfile

from tests.browser.screens import Screens, running_chromium
from tests.servers import ROOT, Server

PICTURES = ROOT / "docs" / "images"


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "--demo") as server,
        running_chromium() as chromium,
        Screens(chromium, server.url) as screens,
    ):
        options = {"color_scheme": "dark", "reduced_motion": "reduce"}

        def seat(name, size):
            return screens.by_link(
                server.links[f"The Drowned Interstate / {name}"], size, **options
            )

        def photograph(screen, name):
            # Long enough for the outline around a fresh change to go.
            screen.page.wait_for_timeout(2000)
            screen.page.screenshot(path=PICTURES / f"{name}.png")

        mc, gabi = seat("MC", (1366, 650)), seat("Gabi", (390, 844))
        seat("Rook", (390, 844))
        photograph(gabi, "last-time")
        for screen in (mc, gabi):
            screen.tap("Got it")
        photograph(gabi, "sheet")
        gabi.tab("Suit")
        gabi.unfold("Cover ground")
        gabi.tap("Roll with options")
        gabi.type("Physical dice", "4 3")
        gabi.confirm()
        gabi.tick("Move very fast")
        gabi.tick("Stay behind cover")
        gabi.page.evaluate("scrollTo(0, 0)")
        photograph(gabi, "roll")
        photograph(mc, "dashboard")

        mc.tap("End the battle")
        mc.tap("OK", mc.toasts)
        rook = seat("Rook", (1366, 768))
        rook.tap("Got it")
        rook.tap("Roll Go aggro")
        rook.tap("More people and options")
        rook.tick("Foster", rook.dialog)
        rook.type("Physical dice", "1 2")
        rook.confirm()
        mc.page.set_viewport_size({"width": 1366, "height": 768})
        photograph(mc, "scene")
        photograph(rook, "laptop")
        mc.tab("World")
        mc.click(mc.page.locator(".tiles > a", has_text="Dremmer's envoy"))
        photograph(mc, "world")
        mc.tab("Close the card")
        mc.tab("Map")
        photograph(mc, "map")
        gabi.tab("World")
        photograph(gabi, "people")
        gabi.tab("Ties")
        photograph(gabi, "ties")

        wizard = screens.by_link(server.links["The Sunken Bell / Ysolde"], (390, 844), **options)
        wizard.tap("Got it")
        photograph(wizard, "wizard")


if __name__ == "__main__":
    main()
