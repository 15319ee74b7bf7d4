"""Addresses that other phones can open, and their QR codes."""

import segno
from flask import request
from markupsafe import Markup

from assistant.web.context import settings

# The QR version whose squares are just under 3 px on a 360 px screen, and the most letters that it holds.
DENSEST, _MOST_LETTERS = 25, 1853


def shareable(path: str = "/") -> str:
    """The full address of `path` for another device, also when this one came in through localhost."""
    return settings().address_for_others(request.host_url.rstrip("/")) + path


def qr_svg(address: str, label: str) -> Markup:
    return _drawn(segno.make_qr(address), label)


def dense_qr_svg(start: str, capitals: str, label: str) -> Markup | None:
    """For an address that ends in many capitals and digits, which take less room. None if it is too long."""
    if len(start) + len(capitals) > _MOST_LETTERS:
        return None
    # segno takes a list of parts, and picks a mode for each.
    code = segno.make_qr([start, capitals], error="L")  # type: ignore[arg-type]
    return _drawn(code, label) if int(code.version) <= DENSEST else None


def _drawn(code: segno.QRCode, label: str) -> Markup:
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None, border=3)
    return Markup('<span role="img" aria-label="{}">{}</span>').format(label, Markup(svg))
