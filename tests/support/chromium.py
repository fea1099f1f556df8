"""Finds Chromium. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HOW_TO_FIX = (
    "No Chromium: install it (apt install chromium), or set SCOREKEEPER_CHROMIUM to its path."
)
# The headless shell opens a page in much less time.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find(playwright):
    named = os.environ.get("SCOREKEEPER_CHROMIUM")
    paths = [named] if named else [*_NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, paths)), None)


def launch_options(playwright):
    return {"executable_path": find(playwright), "args": _QUIET}


def install():
    from playwright.sync_api import sync_playwright  # noqa: PLC0415

    with sync_playwright() as playwright:
        if find(playwright):
            return
    commands = [f'"{sys.executable}" -m playwright install chromium']
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        commands.insert(0, "apt-get update -qq && apt-get install -y -qq chromium-headless-shell")
    if all(subprocess.run(command, shell=True, check=False).returncode for command in commands):
        sys.stderr.write(HOW_TO_FIX + "\n")


if __name__ == "__main__":
    install()
