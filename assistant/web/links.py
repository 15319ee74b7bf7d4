"""Addresses that other phones can open, and their QR codes."""

import segno
from flask import request
from markupsafe import Markup

from assistant.web.context import settings


def shareable(path: str = "/") -> str:
    """The full address of `path` for another device, also when this one came in through localhost."""
    return settings().address_for_others(request.host_url.rstrip("/")) + path


def qr_svg(address: str, label: str) -> Markup:
    svg = segno.make_qr(address).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None, border=3
    )
    return Markup('<span role="img" aria-label="{}">{}</span>').format(label, Markup(svg))
