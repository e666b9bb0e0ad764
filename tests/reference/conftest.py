from tests.browser.conftest import chromium, screens, site

__all__ = ["chromium", "screens", "site"]
