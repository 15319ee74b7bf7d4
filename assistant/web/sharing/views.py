"""A shared game's pages: a phone's seat, the door behind an invitation, and the panel of its phones."""

import time
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from flask import Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.language import Message, UserError
from assistant.notebook.fingerprints import fingerprint
from assistant.notebook.sharing import prompts, seats
from assistant.notebook.sharing.book import SETUP
from assistant.notebook.sharing.differences import has_news, is_plain, outcome, worded
from assistant.notebook.sharing.game import SharedGame, name_of, seat_in
from assistant.notebook.sharing.merge import Merge, Picks
from assistant.notebook.sharing.prompts import giving_away, mends_of
from assistant.notebook.sharing.public import PublicLog
from assistant.record import Card, Names, Seat
from assistant.sheet.notes import Notes
from assistant.store import library, notebooks, notes, shared, shared_changes
from assistant.store.fan_out import kept_notebook
from assistant.store.notebooks import Notebook
from assistant.store.shared import OwnSeat, StoredGame, seat_of
from assistant.web.context import database
from assistant.web.device import limit_new_games, owner
from assistant.web.errors import go_to, refusal_in_form
from assistant.web.game.access import check_invited, whole_number
from assistant.web.notebook.access import no_news, own_notebook
from assistant.web.preferences import language, names_of, notebook_level
from assistant.web.setup.forms import field_key

_TOLD_NEWS = 5


def find_seat(notebook_id: str) -> OwnSeat | None:
    with database().read() as db:
        return seat_of(db, own_notebook(db, notebook_id))


def read_seat(notebook_id: str) -> OwnSeat:
    return find_seat(notebook_id) or abort(404)


def pad_state(seat: OwnSeat, names: Names, change: dict[str, Any] | None) -> dict[str, Any]:
    pages = {
        "next": url_for("setup.new", again=seat.notebook.id),
        "hand": url_for("sharing.page", game_id=seat.stored.id, hand=1),
        "apart": url_for("sharing.differences", notebook_id=seat.notebook.id),
    }
    state = prompts.pad_state(seat.stored.game, seat.person, names, pages, change)
    with database().read() as db:
        state["shared"]["news"] = shared.news(
            db, seat.stored.id, seat.person.name, names.language, _TOLD_NEWS
        )
    return state


def chosen_seat(public: PublicLog) -> Seat | None:
    """The form names a player by their key, as the seats may be reordered while it is open."""
    return seat_in(public, request.form.get("player", ""))


def chosen_cards(public: PublicLog) -> list[Card]:
    return [card for card in public.setup.cards if field_key(card) in request.form.getlist("hand")]


def page(game_id: str) -> ResponseReturnValue:
    """A phone that waits for a seat polls this, which is also what lets it in once its time has come."""
    stored = _changed(game_id, lambda game: seats.admitting(game, time.time()))
    if "hand" not in request.args:
        if url := _way_on(stored):
            return go_to(url)
        if notebook_id := _my_notebook(stored):
            return _to_notebook(notebook_id)
    if "unless" in request.args:
        is_same = request.args["unless"] == seats.standing(stored.game, owner())
        return Response(status=204) if is_same else go_to(url_for("sharing.page", game_id=game_id))
    return _form(stored)


def sit(game_id: str) -> ResponseReturnValue:
    def seated(game: SharedGame) -> SharedGame:
        if (seat := chosen_seat(game.public)) is None:
            raise UserError(Message("Tap your name."))
        earlier = kept.book_for(game, seat) if kept else None
        return seats.sit(game, owner(), seat, chosen_cards(game.public), earlier)

    before = _changed(game_id, lambda game: game)
    with database().read() as db:
        kept = kept_notebook(db, game_id, owner())
    try:
        seated(before.game)
        if not _my_notebook(before):
            limit_new_games()
        notebook_id = _my_notebook(_changed(game_id, seated)) or abort(404)
    except UserError as error:
        return _form(_changed(game_id, lambda game: game), error.message), 422
    if not (_my_notebook(before) or (kept and kept.notebook.id == notebook_id)) and (
        level := notebook_level()
    ):
        notes.change(database(), lambda _: Notes(level), notebook_id)
    return _to_notebook(notebook_id)


def claim(game_id: str) -> ResponseReturnValue:
    _changed(game_id, lambda game: seats.claim(game, owner(), chosen_seat(game.public), time.time()))
    return redirect(url_for("sharing.page", game_id=game_id), 303)


def withdraw(game_id: str) -> ResponseReturnValue:
    _changed(game_id, lambda game: seats.withdraw(game, owner()))
    return redirect(url_for("sharing.page", game_id=game_id), 303)


def next_game_url(notebook: Notebook) -> str | None:
    """If somebody at its table has begun it."""
    with database().read() as db:
        stored = shared.load(db, notebook.shared or "")
    return _way_on(stored) if stored else None


def _way_on(earlier: StoredGame) -> str | None:
    """With the earlier game's key, which is no good if someone has been removed from the later one."""
    with database().read() as db:
        later = earlier.game.next_game and shared.load(db, earlier.game.next_game)
    key = earlier.game.roster.invitation or None
    return url_for("sharing.page", game_id=later.id, invitation=key) if later else None


def _changed(game_id: str, change: Callable[[SharedGame], SharedGame]) -> StoredGame:
    def invited(game: SharedGame) -> SharedGame:
        check_invited(game.roster)
        return change(game)

    return shared_changes.change_game(database(), owner(), game_id, invited) or abort(404)


def _my_notebook(stored: StoredGame) -> str | None:
    person = seats.person_on(stored.game, owner())
    return stored.berths[person.id].notebook if person else None


def _to_notebook(notebook_id: str) -> ResponseReturnValue:
    """Whoever deleted theirs and opens the invitation again wants it back."""
    with database().read() as db:
        is_deleted = library.is_deleted(db, owner(), notebook_id)
    if is_deleted:
        library.restore(database(), owner(), notebook_id)
    return go_to(url_for("notebook.page", notebook_id=notebook_id))


def _form(stored: StoredGame, refusal: Message | None = None) -> str:
    game, setup = stored.game, stored.game.public.setup
    person = seats.person_on(game, owner())
    mine = person and game.seat_of(person.name)
    part = game.books[person.name].part if person and person.name in game.books else None
    with database().read() as db:
        kept = None if person else kept_notebook(db, stored.id, owner())
    hand = part.hand if part else kept.notebook.record.hand if kept else ()
    holders = [seats.holder(game, seat) for seat in setup.seats]
    free = [seat for seat in setup.seats if (seat == mine if person else not holders[seat])]
    chosen = chosen_seat(game.public) if refusal else game.seat_of(kept.member) if kept else mine
    return render_template(
        "sharing/door.html",
        game_id=stored.id,
        game=game,
        names=names_of(setup),
        name_of=name_of,
        person=person,
        is_removed=seats.is_removed(game, owner()),
        is_seated=part is not None,
        free=free,
        taken=[] if person else [seat for seat in setup.seats if holders[seat]],
        chosen=chosen if chosen in free else None,
        picked=chosen_cards(game.public) if refusal else hand,
        sizes=seats.hand_sizes(setup),
        claims=[one for one in game.roster.claims if one.owner == owner()],
        standing=seats.standing(game, owner()),
        refusal=refusal,
    )


def invite(notebook_id: str) -> ResponseReturnValue:
    if not shared_changes.invite(database(), owner(), notebook_id):
        abort(404)
    return redirect(url_for("notebook.page", notebook_id=notebook_id, _anchor="table"), 303)


def panel(notebook_id: str) -> str:
    seat = read_seat(notebook_id)
    book, names = seat.book, names_of(seat.notebook.record)
    with database().read() as db:
        news = shared.news(db, seat.stored.id, seat.person.name, names.language)
    return render_template(
        "sharing/members.html",
        seat=seat,
        game=seat.stored.game,
        names=names,
        holder=seats.holder,
        mends=[
            (turn, None if turn == SETUP else book.log.ids.index(turn) + 1, giving_away(book, [turn], names))
            for turn in mends_of(book)
        ],
        news=news,
    )


def picks_in(values: Mapping[str, str]) -> Picks:
    return {key: pick for key, pick in values.items() if "-" in key or key == "setup"}


def with_picks(url: str, merge: Merge) -> str:
    return f"{url}&{urlencode(merge.picks)}"


def catch_up_page(notebook: Notebook, merge: Merge, action: str, stamp: str, **values: object) -> str:
    """At a table, what has two readings comes first."""
    differences = sorted(merge.differences, key=lambda one: one.is_sure and not merge.is_code)
    return render_template(
        "codes/compare.html",
        notebook_id=notebook.id,
        action=action,
        stamp=stamp,
        merge=merge,
        has_news=has_news(merge),
        is_plain=is_plain(merge),
        shown=[worded(one, merge, language()) for one in differences],
        **values,
    )


def differences(notebook_id: str) -> ResponseReturnValue:
    if not ((seat := find_seat(notebook_id)) and seat.book.seen):
        return redirect(url_for("notebook.page", notebook_id=notebook_id), 303)
    merge = seat.stored.game.beside(seat.person.name, picks_in(request.args))
    return catch_up_page(
        seat.notebook,
        merge,
        url_for("sharing.settle", notebook_id=notebook_id),
        _stamp(merge),
        summary=outcome(merge),
    )


def _stamp(merge: Merge) -> str:
    """Of the versions that the page asks about. The table plays on while it is open."""
    shown = (one for one in merge.differences if not one.is_sure)
    return " ".join(
        f"{one.key}:{fingerprint(repr([said.told for said in (*one.mine, *one.theirs)]))}" for one in shown
    )


def settle(notebook_id: str) -> ResponseReturnValue:
    seat, picks = read_seat(notebook_id), picks_in(request.form)
    member, shown = seat.person.name, request.form.get("stamp", "").split()

    def still_open(game: SharedGame) -> Merge | None:
        return game.beside(member, picks) if member in game.books and game.books[member].seen else None

    def is_outdated(merge: Merge) -> bool:
        return any(one not in shown and one.partition(":")[0] in picks for one in _stamp(merge).split())

    def settled(game: SharedGame) -> SharedGame:
        merge = still_open(game)
        return game.caught_up(member, picks) if merge and not (merge.is_open or is_outdated(merge)) else game

    try:
        stored = shared_changes.change_game(database(), owner(), seat.stored.id, settled)
    except UserError as error:
        return refusal_in_form(error.message)
    if not (stored and (merge := still_open(stored.game))):
        return go_to(url_for("notebook.page", notebook_id=notebook_id))
    here = url_for("sharing.differences", notebook_id=notebook_id)
    return go_to(f"{here}?again=1" if is_outdated(merge) else with_picks(f"{here}?more=1", merge))


def pulse(notebook_id: str) -> Response:
    """204 while the notebook is at that version. Every phone asks each second, so it reads one row."""
    if reply := no_news(notebook_id):
        return reply
    with database().read() as db:
        if notebooks.version(db, owner(), notebook_id):
            return Response(status=205)
        return Response(status=410) if notebooks.is_shut_out(db, owner(), notebook_id) else abort(404)


def remove(notebook_id: str) -> str:
    game_id, person = read_seat(notebook_id).stored.id, whole_number("person")
    shared_changes.change_game(database(), owner(), game_id, lambda game: seats.remove(game, owner(), person))
    return panel(notebook_id)


def readmit(notebook_id: str) -> str:
    game_id = read_seat(notebook_id).stored.id
    shared_changes.change_game(database(), owner(), game_id, lambda game: seats.readmit(game, owner()))
    return panel(notebook_id)


def leave(notebook_id: str) -> ResponseReturnValue:
    """A second tap finds an ordinary notebook."""
    if seat := find_seat(notebook_id):
        shared_changes.change_game(
            database(), owner(), seat.stored.id, lambda game: seats.leave(game, seat.person.id)
        )
    return redirect(url_for("notebook.page", notebook_id=notebook_id), 303)
