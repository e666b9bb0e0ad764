from tests.browser.conftest import app, chromium, screens, site

__all__ = ["app", "chromium", "screens", "site"]
