import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium, as found on PATH."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not on PATH")
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=program, args=offline)
        yield chromium
        chromium.close()
