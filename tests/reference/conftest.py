from tests.browser.conftest import app, chromium, screens, site, used_browsers

__all__ = ["app", "chromium", "screens", "site", "used_browsers"]
