"""Addresses that other phones can open, and their QR codes."""

from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from assistant.web import network
from assistant.web.context import settings


def shareable(path: str = "/") -> str:
    """The full address of `path` for another device, also when this one came in through localhost."""
    used = urlsplit(request.host_url)
    is_local = not request.is_secure and network.is_this_machine(used.hostname or "")
    if is_local and (found := network.addresses(settings().host)):
        return network.http_address(found[0], used.port or 80) + path
    return request.host_url.rstrip("/") + path


def qr_svg(address: str, label: str) -> Markup:
    svg = segno.make_qr(address).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None, border=3
    )
    return Markup('<span role="img" aria-label="{}">{}</span>').format(label, Markup(svg))
