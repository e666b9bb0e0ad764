"""Drawing on a map as people do, with a mouse or with fingers. Spots are shares of its frame."""

import io

from PIL import Image
from playwright.sync_api import expect

TOUCH = {"has_touch": True, "is_mobile": True}
_HAS_INK = """(canvas) => canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"""


class Easel:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.browser = self.page.context.new_cdp_session(self.page)
        self.has_fingers = self.page.evaluate("navigator.maxTouchPoints > 0")
        self.stage = self.page.locator(".map-stage[data-placed]")

    @classmethod
    def opened(cls, screen):
        screen.world("Map")
        return cls(screen)

    def take(self, *names):
        for name in names:
            self._enter(self.page.get_by_role("button", name=name, exact=True))
        return self

    def _enter(self, button):
        # With no other key between them, two quick presses count as one.
        button.press("Shift")
        button.press("Enter")

    def at(self, spot):
        box = self.stage.bounding_box()
        return {"x": box["x"] + spot[0] * box["width"], "y": box["y"] + spot[1] * box["height"]}

    def touch(self, kind, *spots):
        fingers = [{**self.at(spot), "id": n} for n, spot in enumerate(spots)]
        self.browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def press(self, spot):
        if self.has_fingers:
            return self.touch("touchStart", spot)
        self.move(spot)
        return self.page.mouse.down()

    def move(self, spot):
        if self.has_fingers:
            return self.touch("touchMove", spot)
        return self.page.mouse.move(**self.at(spot))

    def lift(self):
        return self.touch("touchEnd") if self.has_fingers else self.page.mouse.up()

    def drag(self, first, *rest):
        self.press(first)
        for spot in rest:
            self.move(spot)
        self.lift()

    def pinch(self, start, end):
        """Each is the spots of two fingers."""
        self.touch("touchStart", *start)
        self.touch("touchMove", *end)
        self.touch("touchEnd")

    def shows(self, count):
        name = f"Drawing of {count} stroke{'s' * (count != 1)}"
        expect(self.page.get_by_role("img", name=name, exact=True)).to_be_visible()

    def sees_a_stroke_being_made(self):
        self.page.wait_for_function(
            _HAS_INK, arg=self.stage.locator("canvas").last.element_handle()
        )

    def pin(self, name):
        return self.stage.locator(".pin", has_text=name).locator("> :first-child")

    def spot_of(self, name):
        box, stage = self.pin(name).bounding_box(), self.stage.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return (x - stage["x"]) / stage["width"], (y - stage["y"]) / stage["height"]

    def menu(self, button):
        self._enter(self.page.locator("#map-title"))
        self.take(button)

    def image(self, button="Download image"):
        with self.page.expect_download() as download:
            self.menu(button)
        return Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
