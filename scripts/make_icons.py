"""Renders static/art/app.svg as the PNG icons that home screens need. Run it after changing the drawing."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ART = Path(__file__).parents[1] / "static" / "art"
GROUND = "#23343a"
# File, side in pixels, the drawing's share of that side, and what lies behind it. iOS rounds the corners
# itself, and Android may crop a maskable icon to a circle four fifths as wide.
ICONS = (
    ("app-180.png", 180, 1.0, GROUND),
    ("app-192.png", 192, 1.0, "none"),
    ("app-512.png", 512, 1.0, "none"),
    ("app-maskable.png", 512, 0.74, GROUND),
)


def main() -> None:
    drawing = (ART / "app.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        for name, side, share, ground in ICONS:
            page.set_viewport_size({"width": side, "height": side})
            margin = side * (1 - share) / 2
            style = f"body {{ margin: {margin}px; background: {ground} }} svg {{ display: block }}"
            page.set_content(f"<style>{style}</style>{drawing}")
            page.screenshot(path=ART / name, omit_background=True)
        browser.close()


if __name__ == "__main__":
    main()
