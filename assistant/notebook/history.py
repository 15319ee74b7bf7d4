"""What one step of a notebook's history did, in words. It is read off the records before and after."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from assistant.language import Message
from assistant.notebook.fingerprints import player_keys
from assistant.notebook.readback import clauses, joined, read_back_briefly
from assistant.notebook.turns import asking_of, entries_in, passers, with_confirmed
from assistant.record import Accusation, Card, Entry, Names, Question, Record
from assistant.record.deck import Deck
from assistant.record.finds import finds_in, passes_taken, with_find, with_finds

Turn = tuple[Entry, ...]

_EDIT = Message("Edited")
# A mend or another phone's code can change any number of turns, and a notice has to be read at a glance.
_MOST_TURNS = 3


@dataclass(frozen=True)
class Deed:
    name: Message  # Fits under the undo arrow, where a verb would be read as what the arrow does.
    sentences: Sequence[Message]

    def text(self, language: str) -> str:
        return " ".join(sentence.text(language) for sentence in self.sentences)


def deed(before: Record, after: Record, language: str) -> Deed:
    """It tells only what is in these two records, so those of a public log give no card away."""
    if before.setup != after.setup:
        return _to_setup(Names(before, language), Names(after, language))
    was, now = (Names(record, language, is_brief=True) for record in (before, after))
    if look := _look_between(before, now):
        return Deed(_EDIT, [look])
    return _to_log(was, now) or Deed(_EDIT, [Message("The turn was saved unchanged.")])


def _to_log(was: Names, now: Names) -> Deed | None:
    deeds = [
        one for old, new in _changed_turns(was.record, now.record) if (one := _to_turn(old, new, was, now))
    ]
    if len(deeds) <= 1:
        return deeds[0] if deeds else None
    told = deeds if len(deeds) <= _MOST_TURNS else deeds[: _MOST_TURNS - 1]
    sentences = [sentence for one in told for sentence in one.sentences]
    if told != deeds:
        sentences.append(
            Message.plural(
                "%(num)s more turn was changed.", "%(num)s more turns were changed.", len(deeds) - len(told)
            )
        )
    return Deed(deeds[0].name if len({one.name for one in deeds}) == 1 else _EDIT, sentences)


def _changed_turns(before: Record, after: Record) -> Iterator[tuple[range | None, range | None]]:
    """Each turn as it was and as it is, with None for one that was inserted or deleted."""
    old, new = ([entries_in(record, turn) for turn in record.turns] for record in (before, after))
    start, shorter = 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    end = 0
    while start + end < shorter and old[-1 - end] == new[-1 - end]:
        end += 1
    was, now = ([_gist(turn) for turn in turns[start : len(turns) - end]] for turns in (old, new))
    for _, a, a_stop, b, b_stop in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        gone, come = before.turns[start + a : start + a_stop], after.turns[start + b : start + b_stop]
        if len(gone) == len(come):
            yield from zip(gone, come, strict=True)
        else:
            yield from ((turn, None) for turn in gone)
            yield from ((None, turn) for turn in come)


def turn_counts(before: Record, after: Record) -> list[int]:
    """For the deal and each turn of `before`, how many turns of `after` lead up to the same moment."""
    was, now = ([_gist(entries_in(record, turn)) for turn in record.turns] for record in (before, after))
    changes = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    return [0, *(min(b + n + 1, b_stop) for _, a, a_stop, b, b_stop in changes for n in range(a_stop - a))]


def _gist(turn: Turn) -> tuple[str, frozenset[Card]]:
    return turn[0].type, frozenset(turn[0].cards)


def _to_turn(old: range | None, new: range | None, was: Names, now: Names) -> Deed | None:
    if old and new:
        return _to_edited(old, new, was, now)
    names, turn = (now, new) if new else (was, old)
    assert turn
    record, entries = names.record, entries_in(names.record, turn)
    about = {"number": record.turn_numbers[turn.start], "turn": read_back_briefly(entries, names)}
    if entries[0].private:
        made, deleted = Message("You made a note: %(turn)s."), Message("Your note was deleted: %(turn)s.")
        name, told = Message("Note"), made if new else deleted
    elif old:
        name, told = Message("Deleted"), Message("Turn %(number)s was deleted: %(turn)s.")
    elif all(later.private for later in record.log[turn.stop :]):
        name = Message("Turn %(number)s", number=about["number"])
        # Translators: Here and nearby, %(turn)s is the turn in words: "Anna asked, Bo passed".
        told = Message("Turn %(number)s was logged: %(turn)s.")
    else:
        name, told = Message("Inserted"), Message("Turn %(number)s was inserted: %(turn)s.")
    cards = _phrases(_named(record, entries), names)
    named = [Message("It names %(cards)s.", cards=cards)] if cards else []
    return Deed(name, [Message(told.template, **about), *named])


def _to_edited(old: range, new: range, was: Names, now: Names) -> Deed | None:
    first, second = entries_in(was.record, old), entries_in(now.record, new)
    if first == second:
        return None
    if second[0].private:
        note = read_back_briefly(second, now)
        return Deed(Message("Note"), [Message("Your note was changed to this: %(turn)s.", turn=note)])
    number = now.record.turn_numbers[new.start]
    sentences = _swapped(
        _named(was.record, first),
        _named(now.record, second),
        was,
        now,
        Message("Turn %(number)s now names %(new)s instead of %(old)s.", number=number),
        Message("Turn %(number)s now also names %(new)s.", number=number),
        Message("Turn %(number)s no longer names %(old)s.", number=number),
    )
    said, says = clauses(first, was), clauses(second, now)
    gone, come = (
        joined((one for one in said if one not in says), now.language),
        joined((one for one in says if one not in said), now.language),
    )
    sentences += _one_of_three(
        gone,
        come,
        Message("Turn %(number)s now says ‘%(new)s’ instead of ‘%(old)s’.", number=number),
        Message("Turn %(number)s now also says ‘%(new)s’.", number=number),
        Message("Turn %(number)s no longer says ‘%(old)s’.", number=number),
    )
    was_ignored, is_ignored = (all(entry.ignored for entry in turn) for turn in (first, second))
    if is_ignored and not was_ignored:
        return Deed(Message("Ignored"), [*sentences, Message("Turn %(number)s was ignored.", number=number)])
    if was_ignored and not is_ignored:
        sentences.append(Message("Turn %(number)s was counted again.", number=number))
    return Deed(_EDIT, sentences) if sentences else None


def _named(record: Record, turn: Turn) -> Sequence[Card]:
    """The cards that its reading back leaves out."""
    asking = turn[0] if isinstance(turn[0], Accusation) else asking_of(record, turn)
    return asking.cards if asking else ()


def _phrases(cards: Sequence[Card], names: Names) -> str:
    return names.all_of(map(names.phrase, cards))


def _swapped(
    old: Sequence[Card], new: Sequence[Card], was: Names, now: Names, *wordings: Message
) -> list[Message]:
    gone, come = [card for card in old if card not in new], [card for card in new if card not in old]
    return _one_of_three(_phrases(gone, was), _phrases(come, now), *wordings)


def _one_of_three(old: str, new: str, *wordings: Message) -> list[Message]:
    """The `wordings` are for both, for only something new, and for only something gone."""
    wording = wordings[0 if old and new else 1 if new else 2]
    return [Message(wording.template, **wording.values, old=old, new=new)] if old or new else []


def _to_setup(was: Names, now: Names) -> Deed:
    before, after = was.record, now.record
    is_reseated = player_keys(before) != player_keys(after)
    sentences = [*_to_deck(was, now), *_to_players(was, now), *_to_cards(was, now), *_to_rules(before, after)]
    name = Message("Seating") if is_reseated and not sentences else Message("Set-up")
    if is_reseated:
        seated = now.all_of(now.players(after.seats))
        sentences.insert(0, Message("The seating was changed to %(players)s.", players=seated))
        sentences += _to_passes(before, now)
    elif to_log := _to_log(Names(replace(before, players=after.players), now.language), now):
        sentences += to_log.sentences
    return Deed(name, sentences or [Message("The set-up was changed.")])


def _to_players(was: Names, now: Names) -> Iterator[Message]:
    before, after = was.record, now.record
    earlier, keys = {key: seat for seat, key in enumerate(player_keys(before))}, player_keys(after)
    resized: dict[range, list[int]] = {}
    for seat, player in enumerate(after.players):
        if (old_seat := earlier.get(keys[seat])) is None:
            continue
        old, who = before.players[old_seat], now.player(seat)
        if old.name != player.name:
            yield Message("%(old)s is now called %(new)s.", old=was.player(old_seat), new=who)
        if seat == after.me and old_seat != before.me:
            yield Message("This is now the notebook of %(who)s.", who=who)
        if player.away and not old.away:
            yield Message("%(who)s asks no more, and someone answers for them.", who=who)
        if old.away and not player.away:
            yield Message("%(who)s is back, and asks again.", who=who)
        if old.sizes != player.sizes:
            resized.setdefault(player.sizes, []).append(seat)
    if after.me is None and before.me is not None:
        yield Message("This is now the notebook of an onlooker.")
    for sizes, seats in resized.items():
        who, count = now.all_of(now.players(seats)), now.one_of(map(str, sizes))
        yield Message("Cards dealt to %(who)s: %(count)s.", who=who, count=count)


def _to_deck(was: Names, now: Names) -> list[Message]:
    def title(deck: Deck) -> str:
        own = deck.title or deck.edition.title(now.language)
        return f"{own}, {deck.edition.printings[deck.printing].title}" if deck.printing else own

    if (old := title(Deck.of(was.record))) != (new := title(Deck.of(now.record))):
        return [Message("The deck is now “%(new)s” instead of “%(old)s”.", old=old, new=new)]
    had, has = ([*map(names.card, names.record.cards)] for names in (was, now))
    return _one_of_three(
        now.all_of(name for name in had if name not in has),
        now.all_of(name for name in has if name not in had),
        Message("The deck now has %(new)s instead of %(old)s."),
        Message("The deck now also has %(new)s."),
        Message("The deck no longer has %(old)s."),
    )


def _to_cards(was: Names, now: Names) -> Iterator[Message]:
    before, after = was.record, now.record
    yield from _swapped(
        before.hand,
        after.hand,
        was,
        now,
        Message("Your hand now has %(new)s instead of %(old)s."),
        Message("Your hand now also has %(new)s."),
        Message("Your hand no longer has %(old)s."),
    )
    yield from _swapped(
        before.face_up,
        after.face_up,
        was,
        now,
        Message("The face-up cards now include %(new)s instead of %(old)s."),
        Message("The face-up cards now include %(new)s."),
        Message("The face-up cards no longer include %(old)s."),
    )
    if before.face_down != after.face_down:
        yield Message("Cards that lie face down: %(count)s.", count=after.face_down)


def _to_rules(before: Record, after: Record) -> Iterator[Message]:
    if before.rules.answers != after.rules.answers:
        first, everyone = (
            Message("Now only the first player who can answer does."),
            Message("Now every player who can answer does."),
        )
        yield first if after.rules.answers == "first" else everyone
    if before.rules.direction != after.rules.direction:
        left, right = Message("Answers now go to the left."), Message("Answers now go to the right.")
        yield left if after.rules.direction == "left" else right


def _to_passes(before: Record, now: Names) -> Iterator[Message]:
    """After a new seating, where the same seat is another player."""

    def passes(record: Record) -> list[set[str]]:
        keys = player_keys(record)
        return [{keys[seat] for seat in passers(entries_in(record, turn))} for turn in record.turns]

    after = now.record
    turns = zip(after.turns, passes(before), passes(after), strict=False)
    numbers = [str(after.turn_numbers[turn.start]) for turn, old, new in turns if old != new]
    if numbers:
        yield Message.plural(
            "The passes in turn %(numbers)s changed with it.",
            "The passes in turns %(numbers)s changed with it.",
            len(numbers),
            numbers=now.all_of(numbers),
        )


def _look_between(before: Record, names: Names) -> Message | None:
    """In words, if one second look is all that turned `before` into this record."""
    after = names.record
    for index, (old, new) in enumerate(zip(before.log, after.log, strict=False)):
        if old == new or not (isinstance(old, Question) and isinstance(new, Question)):
            continue
        number, head, tail = after.turn_numbers[index], before.log[:index], before.log[index + 1 :]
        for seat in new.confirmed:
            if after.log == (*head, with_confirmed(old, seat), *tail):
                return Message(
                    "%(who)s looked again, and had no card of turn %(number)s.",
                    who=names.player(seat),
                    number=number,
                )
        for find in finds_in(new):
            # A find that was logged with no time counts as new when it gets one.
            plain = replace(old, shown=tuple(one for one in old.shown if one != replace(find, found_at=None)))
            found = before.with_log((*head, with_find(plain, find), *tail))
            if find.by is not None and after.log in (found.log, with_finds(found).log):
                taken = [str(after.turn_numbers[at]) for at, _ in passes_taken(before, after)]
                return _found(names.player(find.by), number, taken, names)
    return None


def _found(who: str, number: int, dropped: list[str], names: Names) -> Message:
    found = Message("%(who)s had a card of turn %(number)s after all.", who=who, number=number)
    if dropped:
        # Translators: %(found)s is the sentence before. "Their" is that one player's.
        return Message.plural(
            "%(found)s Their pass in turn %(numbers)s no longer counts.",
            "%(found)s Their passes in turns %(numbers)s no longer count.",
            len(dropped),
            found=found,
            numbers=names.all_of(dropped),
        )
    return found
