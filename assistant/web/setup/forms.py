"""Reads the set-up and deck forms. A value that a form could not have sent falls back on its default."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, get_args
from urllib.parse import parse_qsl, quote, urlencode

from werkzeug.datastructures import MultiDict

from assistant.language import Message, UserError
from assistant.record import Record, Rules
from assistant.record.custom import DeckChanges, changed
from assistant.record.deck import Deck
from assistant.record.editions import Leftovers, editions
from assistant.record.errors import MAX_CARDS, MAX_PLAYERS
from assistant.record.setup_draft import PlayerRow, SetupDraft
from assistant.store import decks
from assistant.store.decks import KeptDeck
from assistant.web.context import database
from assistant.web.device import owner
from assistant.web.preferences import language, say

Fields = MultiDict[str, str]

AS_BEFORE = "as_before"
SPECTATOR = "spectator"
_MOST_NEW_CATEGORIES = 6
# How the names of the fields begin that a change of deck would overwrite.
_OF_A_DECK = ("printing", "leftovers", "answers", "card-", "category-", "add-", "remove_", "read_as_one")
_EARLIER = "earlier "
_MOST_EARLIER = 60


@dataclass(frozen=True)
class Form:
    """What the set-up page shows. `problem` is one with the deck, which the draft's own gap doesn't cover."""

    choices: dict[str, KeptDeck]
    choice: str
    draft: SetupDraft
    changes: DeckChanges = field(default_factory=DeckChanges)
    problem: Message | None = None
    # Hidden fields, with all that was entered and has no place on the page now. So a slip can be taken back.
    kept: tuple[tuple[str, str], ...] = ()

    @property
    def base(self) -> Deck:
        """The chosen deck, before `changes`."""
        return replace(self.choices[self.choice].deck, printing=self.draft.deck.printing)

    @property
    def dealt_for(self) -> str:
        """A kept deck can be edited while the form is open, so its size is a part of this."""
        return f"{self.choice} {len(self.base.cards)}"

    @property
    def lack(self) -> Message | None:
        """The first thing that keeps it from being saved."""
        gap = self.draft.gap()
        return self.problem or (gap.message if gap else None)


def deck_choices() -> dict[str, KeptDeck]:
    """The editions and this device's own decks, by id."""
    printed = {key: KeptDeck(box.title(language()), Deck.printed(key)) for key, box in editions().items()}
    with database().read() as db:
        return printed | decks.kept(db, owner())


def choices_with(record: Record) -> tuple[dict[str, KeptDeck], str]:
    """The same, and which of them is the record's deck. One that is none of them is added."""
    choices, deck = deck_choices(), Deck.of(record)
    for key, choice in choices.items():
        if replace(choice.deck, printing=deck.printing) == deck:
            return choices | {key: replace(choice, deck=deck)}, key
    return choices | {AS_BEFORE: KeptDeck(say(Message("As before")), deck)}, AS_BEFORE


def field_key(key: str) -> str:
    """Ids are opaque, and a browser would alter the line breaks or NULs in one."""
    return quote(key, safe="")


def read_form(start: Form, posted: Fields) -> Form:
    """The hidden `dealt_*` fields say what the form was drawn for, and so what has just been changed."""
    sent = MultiDict(posted)
    choice, problem = sent.get("deck", start.choice), None
    if choice not in start.choices:
        choice, problem = start.choice, Message("That deck is gone. Choose another.")
    form, deck = replace(start, choice=choice), start.choices[choice].deck
    old_deck = sent.get("dealt_for", "")
    if knows_deck := _recall(sent, _OF_A_DECK, old_deck, form.dealt_for):
        deck = with_printing(deck, sent)
    else:
        # Typed names go along to the new deck, but an empty field mustn't clear a name of its own.
        sent = MultiDict(
            pair for pair in sent.items(multi=True) if pair[1] or not pair[0].startswith(_OF_A_DECK)
        )
    changes = read_changes(deck, sent)
    try:
        deck = changed(deck, changes, language())
    except UserError as error:
        problem = error.message
    draft = _draft(start.draft, deck, sent)
    draft = _dealt(draft if knows_deck else draft.by_the_rules(), sent, old_deck, form.dealt_for).tidied()
    kept = tuple(_unshown(draft, sent))
    return replace(form, draft=draft, changes=changes, problem=changes.unread() or problem, kept=kept)


def with_printing(deck: Deck, sent: Fields) -> Deck:
    printing = sent.get("printing", deck.printing)
    return replace(deck, printing=printing if printing in deck.edition.printings else None)


def read_changes(deck: Deck, sent: Fields) -> DeckChanges:
    new = zip(sent.getlist("new_category"), sent.getlist("new_cards"), strict=False)
    return DeckChanges(
        _typed(sent, "card", deck.cards),
        _typed(sent, "category", deck.categories),
        _ticked(sent, "remove_card", deck.cards),
        _ticked(sent, "remove_category", deck.categories),
        _typed(sent, "add", deck.categories),
        [(heading, names) for heading, names in new if heading or names][:_MOST_NEW_CATEGORIES],
        read_as_one=sent.getlist("read_as_one"),
    )


def _recall(sent: Fields, names: tuple[str, ...], old: str, new: str) -> bool:
    """Puts by the fields that were entered for `old`, and brings back those for `new` if there are any."""
    if old == new:
        return True
    own = [pair for pair in sent.items(multi=True) if pair[0].startswith(names)]
    sent.poplist(_EARLIER + old)
    sent[_EARLIER + old] = urlencode(own)
    if (earlier := sent.pop(_EARLIER + new, None)) is None:
        return False
    for name, _ in own:
        sent.poplist(name)
    sent.update(parse_qsl(earlier, keep_blank_values=True))
    return True


def _dealt(draft: SetupDraft, sent: Fields, old_deck: str, deck: str) -> SetupDraft:
    """With the cards set aside and the hand sizes that this table last had, or else dealt anew."""
    count = _number(sent, "dealt_count", range(1, MAX_PLAYERS + 1), draft.count)
    aside = sent.get("dealt_set_aside", str(draft.set_aside))
    if sent.get("set_aside") == aside:
        if _recall(sent, ("set_aside",), f"{old_deck} {count}", f"{deck} {draft.count}"):
            draft = replace(
                draft, set_aside=_number(sent, "set_aside", range(MAX_CARDS + 1), draft.set_aside)
            )
        else:
            draft = (
                draft.following(count)
                if old_deck == deck
                else replace(draft, set_aside=draft.usual.set_aside)
            )
    leftovers = sent.get("dealt_leftovers", draft.leftovers)
    old_rows, rows = (sorted(row.key for row in draft.rows[:seats]) for seats in (count, draft.count))
    old = f"{old_deck} {old_rows} {leftovers} {aside}"
    if _recall(sent, ("cards-",), old, f"{deck} {rows} {draft.leftovers} {draft.set_aside}"):
        return replace(draft, rows=_rows(sent) or draft.rows)
    # Another box with as many cards is dealt alike.
    sizes = {size for row in draft.seated for size in row.sizes}
    is_alike = sizes.issubset(draft.dealing.hand_size) and draft.in_hands == draft.dealing.to_deal
    return draft if is_alike and old_deck != deck and old_rows == rows else draft.dealt()


def _unshown(draft: SetupDraft, sent: Fields) -> Iterator[tuple[str, str]]:
    yield from [pair for pair in sent.items() if pair[0].startswith(_EARLIER)][-_MOST_EARLIER:]
    for name, cards in (("hand", draft.hand), ("face_up", draft.face_up)):
        shown = set(map(field_key, cards))
        yield from ((name, key) for key in dict.fromkeys(sent.getlist(name)) if key not in shown)
    if draft.me is None and "me" in sent:
        yield "me", sent["me"]


def _draft(start: SetupDraft, deck: Deck, sent: Fields) -> SetupDraft:
    me = _number(sent, "me", range(MAX_PLAYERS), 0 if start.me is None else start.me)
    return SetupDraft(
        deck,
        _rows(sent) or start.rows,
        _number(sent, "count", range(1, MAX_PLAYERS + 1), start.count),
        None if SPECTATOR in sent else me,
        _choice(sent, "leftovers", get_args(Leftovers), start.leftovers),
        _number(sent, "set_aside", range(MAX_CARDS + 1), start.set_aside),
        Rules(
            _choice(sent, "answers", ("first", "everyone"), start.rules.answers),
            _choice(sent, "direction", ("left", "right"), start.rules.direction),
        ),
        _ticked(sent, "hand", deck.cards),
        _ticked(sent, "face_up", deck.cards),
        _number(sent, "starter", range(MAX_PLAYERS), 0) if "starter" in sent else start.starter,
    )


def _rows(sent: Fields) -> tuple[PlayerRow, ...]:
    keys = sent.getlist("row")
    if sorted(keys) != sorted(map(str, range(MAX_PLAYERS))):
        return ()
    return tuple(
        PlayerRow(
            int(key),
            sent.get(f"name-{key}", ""),
            _sizes(sent.get(f"cards-{key}", "")),
            sent.get(f"short-{key}", ""),
        )
        for key in keys
    )


def _sizes(text: str) -> range:
    """Written as "3", or as "3-4"."""
    allowed = [str(number) for number in range(MAX_CARDS + 1)]
    ends = [int(end) if end in allowed else 0 for end in text.split("-", 1)]
    return range(min(ends), max(ends) + 1)


def _number(sent: Fields, name: str, allowed: range, default: int) -> int:
    return int(_choice(sent, name, [str(number) for number in allowed], default))


def _choice(sent: Fields, name: str, allowed: Collection[str], default: Any) -> Any:
    return sent[name] if sent.get(name) in allowed else default


def _ticked(sent: Fields, name: str, keys: Iterable[str]) -> tuple[str, ...]:
    ticked = set(sent.getlist(name))
    return tuple(key for key in keys if field_key(key) in ticked)


def _typed(sent: Fields, prefix: str, keys: Iterable[str]) -> dict[str, str]:
    fields = {key: f"{prefix}-{field_key(key)}" for key in keys}
    return {key: sent[name] for key, name in fields.items() if name in sent}
