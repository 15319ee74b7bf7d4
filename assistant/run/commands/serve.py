"""`casefile serve`: starts the server, and says where phones find it."""

import errno
import io
import ipaddress
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import click
import segno

from assistant.game.driver import Dealer
from assistant.language import English, Message
from assistant.run.commands.data import data_option, failure, say, storage_errors_about
from assistant.run.server import network, serving
from assistant.store import library
from assistant.store.database import FILE_NAME
from assistant.web import create_app
from assistant.web.context import Settings


def _address(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    try:
        return value if value in (None, "*") else str(ipaddress.ip_address(str(value)))
    except ValueError as error:
        raise click.BadParameter("give the proxy's IP address, such as 127.0.0.1") from error


@click.command(context_settings={"show_default": True})
@click.option(
    "--host",
    help="The address to listen on. 127.0.0.1 keeps phones out, and 0.0.0.0 lets in the internet too.  "
    "[default: all, for the local network only]",
)
@click.option("--port", type=click.IntRange(0, 65535), default=5050, help="0 takes any free port.")
@data_option
@click.option("--proxy", metavar="IP", callback=_address, help="Trust forwarded headers from this address.")
@click.option(
    "--game-limit",
    type=click.IntRange(0, 10**9),
    default=Settings.game_limit,
    metavar="N",
    help="New games per client address in ten minutes. 0 is no limit.",
)
@click.option(
    "--guess-limit",
    type=click.IntRange(0, 10**9),
    default=Settings.guess_limit,
    metavar="N",
    help="Wrong codes per client address in ten minutes. 0 is no limit.",
)
@click.option(
    "--expire-days",
    type=click.IntRange(1, 36500),
    metavar="N",
    help="Delete games that nobody has changed for this long.  [default: never]",
)
@click.pass_obj
def command(
    dealer: Dealer | None,
    host: str | None,
    port: int,
    data: Path,
    proxy: str | None,
    game_limit: int,
    guess_limit: int,
    expire_days: int | None,
) -> None:
    """Serve the app."""
    # Warnings and errors only.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    is_at_home, host = not (host or proxy), host or "0.0.0.0"
    with _port_errors(host, port):
        listener = serving.bind(host, port)
    host, port = listener.getsockname()[:2]
    with storage_errors_about(data / FILE_NAME):
        for_others = partial(network.address_for_others, host)
        app = create_app(Settings(data, game_limit, guess_limit, for_others, dealer=dealer or Dealer()))
    if is_at_home:
        serving.refuse_public_clients(app)
    if expire_days:
        library.keep_expiring(app.extensions["database"], expire_days)
    serving.warm_up(app)
    with _port_errors(host, port):
        serve = serving.listen(app, listener, proxy)
    # Stopped by a service manager, it answers the requests that it has read, as it does after Ctrl-C.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    click.echo("\n".join(_welcome(host, port, data)))
    serve()


@contextmanager
def _port_errors(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise failure(
                English(
                    "Port %(port)s is already in use. Casefile may be running in another window. "
                    "Stop that, or choose another port, such as --port %(other)s.",
                    port=port,
                    other=port % 65535 + 1,
                )
            ) from error
        raise failure(
            English(
                "Casefile can't listen on %(address)s: %(cause)s. Check --host and --port.",
                address=network.http_address(host, port),
                cause=getattr(error, "strerror", None) or error,
            )
        ) from error


def _welcome(host: str, port: int, data: Path) -> Iterator[str]:
    here = network.http_address("localhost" if host == "0.0.0.0" else host, port)
    yield say(Message("Casefile is running. On this computer, open %(address)s", address=here))
    if found := [network.http_address(address, port) for address in network.addresses(host)]:
        yield say(
            Message("On a phone on the same Wi-Fi, scan the code or open %(address)s", address=found[0])
        )
        with suppress(UnicodeEncodeError):
            yield _qr_picture(found[0])
        for other in found[1:]:
            yield say(Message("If that doesn't open, try %(address)s", address=other))
    elif host == "0.0.0.0":
        yield say(Message("This computer is on no network, so phones can't reach it yet."))
    yield say(Message("Games are kept in %(folder)s. Stop with Ctrl-C.", folder=data))


def _qr_picture(address: str) -> str:
    """In fixed colours, so that it scans on a light terminal and a dark one."""
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    # Raises where the output has no block characters.
    drawing.getvalue().encode(sys.stdout.encoding)
    # The blocks are the code's light parts.
    return "\n".join(click.style(line, "bright_white", "black") for line in drawing.getvalue().splitlines())
