"""Finding Chromium. Run as a module, it succeeds if there is one."""

import os
import shutil
import sys
from pathlib import Path


def find(playwright, whole=True):
    """The shell is the same engine without the browser around it. It is a fifth quicker, and has no notifications."""
    shell = None if whole else "chromium-headless-shell"
    names = (os.environ.get("CHROMIUM"), shell, "chromium", "chromium-browser", "google-chrome")
    installed = (shutil.which(name) for name in (*names, playwright.chromium.executable_path) if name)
    return next((path for path in installed if path and Path(path).exists()), None)


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = find(playwright)
    sys.exit(0 if found else 1)
