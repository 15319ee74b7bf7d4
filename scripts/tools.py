"""Finds or installs the programs that the tests drive: three browsers, and the reverse proxy Caddy."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from environment import PYTHON, VENV, run, succeeds

# The first has no windows of its own to draw, and runs the tests in half the time.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_CHROMES = (
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_STARTS = """
import sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch(executable_path=sys.argv[1] or None).close()
"""
# Debian's packages, and the program that each brings.
_OTHER_BROWSERS = {"firefox-esr": "firefox-esr", "webkit2gtk-driver": "WebKitWebDriver", "xvfb": "Xvfb"}
_UNPACKED = VENV / "caddy"
_CADDY_INSTALLERS = (
    ("brew", "install", "caddy"),
    ("winget", "install", "--exact", "--id", "CaddyServer.Caddy", "--accept-source-agreements"),
    ("scoop", "install", "caddy"),
    ("choco", "install", "--yes", "caddy"),
)


def chromium() -> str:
    """The path of one that starts, or "" for Playwright's own."""
    ways: list[Callable[[], bool]] = [
        lambda: run(PYTHON, "-m", "playwright", "install", "chromium") == 0,
        lambda: any(map(_install_system_package, _CHROMIUMS[:2])),
    ]
    # A user is asked for a password only as the last resort. A bare machine lacks Playwright's libraries.
    if _is_root():
        ways.reverse()
    found = _working_chromium()
    for install in ways:
        if found is None and install():
            found = _working_chromium()
    if found is None:
        sys.exit("The browser tests need a Chromium. Install one, or give its path in CASEFILE_CHROMIUM.")
    return found


def other_browsers() -> "list[str]":
    """Installs Firefox and WebKit on Debian. Elsewhere it gives the programs that are missing."""
    is_debian = _is_debian()
    for package, program in _OTHER_BROWSERS.items():
        if is_debian and not shutil.which(program):
            _install_system_package(package)
    missing = [package for package, program in _OTHER_BROWSERS.items() if not shutil.which(program)]
    if missing and is_debian:
        sys.exit("The tests need Firefox and WebKit. Run: sudo apt install " + " ".join(missing))
    return [_OTHER_BROWSERS[package] for package in missing]


def caddy() -> str:
    if not (_find_caddy() or _unpack_debian_caddy() or _install_system_package("caddy")):
        for name, *arguments in _CADDY_INSTALLERS:
            if shutil.which(name) and run(shutil.which(name), *arguments) == 0:
                break
    return _find_caddy() or sys.exit(
        "The hosting tests need Caddy (https://caddyserver.com/docs/install). "
        "Install it, or give its path in CASEFILE_CADDY."
    )


def _working_chromium() -> "str | None":
    named = os.environ.get("CASEFILE_CHROMIUM", "")
    paths = [shutil.which(name) for name in (named, *_CHROMIUMS, *_CHROMES)]
    return next((path for path in [*filter(None, paths), ""] if succeeds(PYTHON, "-c", _STARTS, path)), None)


def _find_caddy() -> "str | None":
    # winget changes PATH only for terminals that are opened later.
    winget = Path(os.environ.get("LOCALAPPDATA", ""), "Microsoft", "WinGet", "Packages")
    names = (
        os.environ.get("CASEFILE_CADDY", ""),
        "caddy",
        _UNPACKED / "usr/bin/caddy",
        *winget.glob("CaddyServer.Caddy*/caddy.exe"),
    )
    return next(filter(None, (shutil.which(str(name)) for name in names)), None)


def _unpack_debian_caddy() -> bool:
    """Into `.venv`, since installing the package would also start a web server on the machine."""
    if not shutil.which("apt-get"):
        return False
    print("Fetching Caddy for the tests", flush=True)
    if _is_root():
        run("apt-get", "-qq", "update")
    with tempfile.TemporaryDirectory() as folder:
        run("apt-get", "-qq", "download", "caddy", folder=Path(folder))
        return any(run("dpkg-deb", "-x", package, _UNPACKED) == 0 for package in Path(folder).glob("*.deb"))


def _is_debian() -> bool:
    """Not Ubuntu, which has no such Firefox."""
    release = Path("/etc/os-release")
    return release.is_file() and "ID=debian" in release.read_text(encoding="utf-8").splitlines()


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _install_system_package(name: str) -> bool:
    """With a Linux package manager: as root, or through sudo if that needs no password or can ask."""
    if sys.platform != "linux":
        return False
    sudo = [] if _is_root() else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    if sudo and not shutil.which("sudo"):
        return False
    print("Installing " + name + " for the tests", flush=True)
    if shutil.which("apt-get"):
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run(*apt, "update")
        return run(*apt, "install", "--yes", "--no-install-recommends", name) == 0
    if shutil.which("dnf"):
        return run(*sudo, "dnf", "install", "--assumeyes", name) == 0
    return bool(shutil.which("pacman")) and run(*sudo, "pacman", "--sync", "--noconfirm", name) == 0
