"""Finding an installed Chromium or Chrome, so that no browser has to be downloaded."""

import os
import shutil
from pathlib import Path

# The first has no window of its own to draw, which makes the browser tests a third quicker.
COMMANDS = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
]
MACOS_APPS = ["Google Chrome", "Chromium"]
WINDOWS_ROOTS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
WINDOWS_FOLDERS = ["Google/Chrome", "Chromium"]

# Without these, the browser calls its maker's hosts at every start.
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_chromium() -> str | None:
    """The browser's path. When CHROMIUM is set, no other browser is taken in its place."""
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen)
    return next(filter(None, map(shutil.which, [*COMMANDS, *map(str, _usual_places())])), None)


def _usual_places() -> list[Path]:
    applications = [Path("/Applications"), Path.home() / "Applications"]
    roots = [Path(os.environ[name]) for name in WINDOWS_ROOTS if name in os.environ]
    return [
        *(folder / f"{app}.app/Contents/MacOS/{app}" for folder in applications for app in MACOS_APPS),
        *(root / folder / "Application/chrome.exe" for root in roots for folder in WINDOWS_FOLDERS),
    ]
