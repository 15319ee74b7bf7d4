"""What one step of a notebook's history did, in words. It is read off the records before and after."""

from dataclasses import dataclass, replace

from assistant.language import Message
from assistant.notebook.fingerprints import seating_fingerprint
from assistant.notebook.readback import read_back_briefly
from assistant.notebook.second_look import look_between
from assistant.notebook.turns import entries_in
from assistant.record import Entry, Names, Record

Turn = tuple[Entry, ...]

_EDIT = Message("Edited")
_SETUP = Message("Set-up")


@dataclass(frozen=True)
class Deed:
    name: Message  # Fits under the undo arrow, where a verb would be read as what the arrow does.
    sentence: Message


def deed(before: Record, after: Record, language: str) -> Deed:
    names = Names(after, language)
    if before.with_log(()) != after.with_log(()):
        return _to_setup(before, names)
    old, new = ([entries_in(record, turn) for turn in record.turns] for record in (before, after))
    changed = [index for index, (was, now) in enumerate(zip(old, new, strict=False)) if was != now]
    if len(old) == len(new) and (look := look_between(before, names)):
        return Deed(_EDIT, look)
    if len(old) == len(new):
        if len(changed) == 1 and new[changed[0]][0].private:
            return _to_note(new[changed[0]], Message("Your note was changed"), names)
        return _to_turns({_number(new, index): (old[index], new[index]) for index in changed}, names)
    index = min([*changed, len(old), len(new)])
    number = _number(max(old, new, key=len), index)
    if old[index:] == new[index + 1 :]:
        if new[index][0].private:
            return _to_note(new[index], Message("You made a note"), names)
        turn = read_back_briefly(new[index], names)
        if all(later[0].private for later in new[index + 1 :]):
            logged = Message("Turn %(number)s was logged: %(turn)s.", number=number, turn=turn)
            return Deed(Message("Turn %(number)s", number=number), logged)
        inserted = Message("Turn %(number)s was inserted: %(turn)s.", number=number, turn=turn)
        return Deed(Message("Inserted"), inserted)
    if old[index + 1 :] == new[index:]:
        if old[index][0].private:
            return _to_note(old[index], Message("Your note was deleted"), names)
        turn = read_back_briefly(old[index], names)
        deleted = Message("Turn %(number)s was deleted: %(turn)s.", number=number, turn=turn)
        return Deed(Message("Deleted"), deleted)
    return Deed(_EDIT, Message("The log was changed from turn %(number)s on.", number=number))


def _number(turns: list[Turn], index: int) -> int:
    return sum(not turn[0].private for turn in turns[: index + 1])


def _to_note(note: Turn, what: Message, names: Names) -> Deed:
    """In a shared log, where it has no number."""
    return Deed(
        Message("Note"), Message("%(what)s: %(note)s.", what=what, note=read_back_briefly(note, names))
    )


def _to_setup(before: Record, names: Names) -> Deed:
    after = names.record
    if seating_fingerprint(before) != seating_fingerprint(after):
        seated = names.all_of(names.players(after.seats))
        return Deed(Message("Seating"), Message("The seating was changed to %(players)s.", players=seated))
    if after.hand and before.hand != after.hand:
        hand = names.all_of(map(names.phrase, after.hand))
        return Deed(_SETUP, Message("Your hand was changed to %(cards)s.", cards=hand))
    if after.face_up and before.face_up != after.face_up:
        face_up = names.all_of(map(names.phrase, after.face_up))
        return Deed(_SETUP, Message("The face-up cards were changed to %(cards)s.", cards=face_up))
    return _to_player(before, names) or Deed(_SETUP, Message("The set-up was changed."))


def _to_player(before: Record, names: Names) -> Deed | None:
    after = names.record
    changed = [seat for seat in after.seats if before.players[seat] != after.players[seat]]
    if len(changed) != 1 or replace(before, players=after.players) != after:
        return None
    was, now, who = before.players[changed[0]], after.players[changed[0]], names.player(changed[0])
    if now.away and not was.away:
        return Deed(_SETUP, Message("%(who)s asks no more, and someone answers for them.", who=who))
    if was.away and not now.away:
        return Deed(_SETUP, Message("%(who)s is back, and asks again.", who=who))
    if len(was.sizes) > len(now.sizes) == 1:
        return Deed(_SETUP, Message("Cards dealt to %(who)s: %(count)s.", who=who, count=now.sizes[0]))
    return None


def _to_turns(changes: dict[int, tuple[Turn, Turn]], names: Names) -> Deed:
    """`changes` has each turn as it was and as it is, by its number."""
    if not changes:
        return Deed(_EDIT, Message("The turn was saved unchanged."))
    numbers = names.all_of(map(str, changes))
    are_ignored = all(now == _with_ignored(was, True) for was, now in changes.values())
    if len(changes) > 1 and are_ignored:
        return Deed(Message("Ignored"), Message("Turns %(turns)s were ignored.", turns=numbers))
    if len(changes) > 1:
        return Deed(_EDIT, Message("Turns %(turns)s were changed.", turns=numbers))
    [(was, now)] = changes.values()
    if are_ignored:
        return Deed(Message("Ignored"), Message("Turn %(number)s was ignored.", number=numbers))
    if now == _with_ignored(was, False):
        return Deed(_EDIT, Message("Turn %(number)s was counted again.", number=numbers))
    turn = read_back_briefly(now, names)
    return Deed(_EDIT, Message("Turn %(number)s was changed to this: %(turn)s.", number=numbers, turn=turn))


def _with_ignored(turn: Turn, ignored: bool) -> Turn:
    return tuple(replace(entry, ignored=ignored) for entry in turn)
