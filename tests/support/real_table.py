"""A seeded evening at a real table: a real deal, and three to five phones that log it clumsily.

It drives the store, the merge and the codec, but draws no page. The players answer every question truthfully.
Whatever they log fits only one true turn, since nobody could tell which of two it was.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

from assistant.deduction import certainties
from assistant.language import UserError
from assistant.notebook.codes.codec import code_for, game_in
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.sharing import seats
from assistant.notebook.sharing.prompts import prompts
from assistant.record import (
    CASE_FILE,
    Accusation,
    Handed,
    Leaves,
    Names,
    Player,
    Question,
    Record,
    Shown,
    parse_record,
    record_to_json,
)
from assistant.record.deck import Deck
from assistant.record.fields import Field
from assistant.store import catching_up, notebooks, shared, shared_changes
from assistant.store.changes import carry_out

DECK = Deck.printed("classic").categories
TURNS = 18


def mark(entry):
    """What tells a logged entry from any other, whichever passes the seating gave it."""
    if isinstance(entry, Leaves):
        return "leaves", entry.seat
    return (
        entry.type,
        getattr(entry, "by", None),
        frozenset(entry.cards),
        tuple(one.by for one in getattr(entry, "shown", ())),
    )


def fits(entry, true):
    if entry.type != true.type or not isinstance(entry, Question):
        return mark(entry) == mark(true)
    answerers, known = ([one.by for one in turn.shown] for turn in (entry, true))
    is_answered = answerers == known or (
        answerers in ([None], []) and known and (answerers or entry.open_answer)
    )
    return entry.by == true.by and set(entry.cards) <= set(true.cards) and bool(is_answered)


def play(rng, habit=0):
    """The set-up, the deal, and the true turns with every card in them.

    So often, by `habit`, a player asks their last question again, mostly with one other card.
    """
    count = rng.randint(3, 6)
    deal = {rng.choice(cards): CASE_FILE for cards in DECK.values()}
    rest = [card for cards in DECK.values() for card in cards if card not in deal]
    deal |= {card: at % count for at, card in enumerate(rng.sample(rest, len(rest)))}
    sizes = Counter(deal.values())
    setup = Record(DECK, tuple(Player(f"P{seat}", sizes[seat]) for seat in range(count)), None, ())
    now, log, by = dict(deal), [], -1
    while len(log) < TURNS:
        table = setup.with_log(log)
        here = [seat for seat in setup.seats if seat not in table.gone()]
        if log and len(here) > 3 and len(table.gone()) < 2 and rng.random() < 0.06:
            here.remove(leaver := rng.choice(here[1:]))
            is_dealt = not table.gone() and rng.random() < 0.7
            cards = [card for card in now if now[card] == leaver]
            to = tuple(
                Handed(here[at % len(here)] if is_dealt else None, card) for at, card in enumerate(cards)
            )
            now |= {one.card: one.place for one in to}
            log.append(Leaves(leaver, to))
            continue
        by = (by + 1) % count
        # Some reach no room.
        if by not in here or by in table.out or rng.random() < 0.25:
            continue
        cards = tuple(map(rng.choice, DECK.values()))
        if rng.random() < 0.04 and len(set(here) - table.out) > 3:
            if any(deal[card] != CASE_FILE for card in cards):
                log.append(Accusation(by, cards, False))
            continue
        since = log[max(table.departures, default=-1) + 1 :]
        earlier = [one for one in since if isinstance(one, Question) and one.by == by and log.count(one) == 1]
        own = [one.cards for one in log if isinstance(one, Question) and one.by == by]
        if is_habit := bool(habit and own) and rng.random() < habit:
            new = rng.randrange(len(cards) + 1)
            cards = tuple(cards[at] if at == new else card for at, card in enumerate(own[-1]))
        if earlier and rng.random() < 0.06:
            log.append(earlier[-1])
        elif is_habit or all(mark(one)[1:3] != (by, frozenset(cards)) for one in log):
            order = table.answer_order(by)
            at = next((at for at, seat in enumerate(order) if seat in map(now.get, cards)), len(order))
            shown = [
                Shown(seat, rng.choice([one for one in cards if now[one] == seat])) for seat in order[at:][:1]
            ]
            log.append(Question(by, cards, order[:at], tuple(shown)))
    return setup, deal, log


@dataclass
class Phone:
    """`game` and `book` are as its page last showed them."""

    owner: str
    seat: int
    notebook: str = ""
    is_offline: bool = False
    outbox: list = field(default_factory=list)
    leavers: set = field(default_factory=set)  # Whose leaving it has logged.
    slips: set = field(default_factory=set)  # Its own, by their marks.
    noted: set = field(default_factory=set)  # The true turns whose card it has named.
    sent: int = 0
    version = game = book = None


class Evening:
    """`faults` says how it went wrong, and `asked` counts what the players had to settle."""

    def __init__(self, database, seed, by_codes):
        self.database, self.by_codes, self.rng = database, by_codes, Random(seed)
        self.setup, self.deal, self.log = play(self.rng)
        self.has_dropouts = by_codes or seed % 3 > 0
        self.faults, self.asked, self.did = [], Counter(), Counter()
        self.logged, self.slips, self.now = set(), {}, -1
        count = self.rng.randint(3, min(5, len(self.setup.players)))
        self.phones = [Phone(f"{by_codes} {seed} {seat}", seat) for seat in range(count)]
        try:
            self._play()
        except UserError as error:
            self.faults.append(f"catching up was refused: {error}")

    def _play(self):
        self._sit()
        for true in self.log:
            self.now += 1
            self._turn(true)
            self._between_turns()
            self._check_marks(self.rng.choice(self.phones))
        self._catch_up()
        for phone in self.phones:
            self._check_log(phone)
            self._check_marks(phone, is_final=True)

    def _hand(self, seat):
        return tuple(card for card in self.setup.cards if self.deal[card] == seat)

    def _sit(self):
        host, *guests = self.phones
        with self.database.write() as db:
            host.notebook = notebooks.create(db, host.owner, replace(self.setup, me=0, hand=self._hand(0)))
        game_id = None if self.by_codes else shared_changes.invite(self.database, host.owner, host.notebook)
        for one in guests:
            if self.by_codes:
                game, theirs, _ = game_in(self._code(host))
                hand = self._hand(one.seat)
                one.notebook = catching_up.start(self.database, one.owner, game, theirs, one.seat, hand, None)
            else:
                stored = shared_changes.change_game(
                    self.database,
                    one.owner,
                    game_id,
                    lambda game, one=one: seats.sit(game, one.owner, one.seat, self._hand(one.seat)),
                )
                one.notebook = stored.berths[seats.person_on(stored.game, one.owner).id].notebook
        for phone in self.phones:
            self._look(phone)

    def _true(self, entry):
        """The number of the turn that it tells of. That of a repeat is its first."""
        if mark(entry) in self.slips:
            return self.slips[mark(entry)]
        return next((number for number, true in enumerate(self.log) if fits(entry, true)), None)

    def _count(self, phone, true):
        return sum(self._true(turn.entries[0]) == self.log.index(true) for turn in phone.book.log.turns)

    def _times_logged(self, true):
        return sum(self.log[number] == true for number in self.logged)

    def _turn(self, true):
        rng, first = self.rng, self.log.index(true)
        gone = self.setup.with_log(self.log[: self.now + 1]).gone()
        able = [phone for phone in self.phones if phone.seat not in gone]
        if isinstance(true, Leaves):
            # A leaving takes longer than a poll, and its cards can be counted only after any earlier one.
            self._catch_up() if len(gone) > 1 else self._poll(1)
        elif first != self.now:
            # Two like turns that were logged unseen by each other are one, so a repeat needs its first.
            able = [one for one in able if self._count(one, true) and not one.outbox]
        how_many = rng.choices((0, 1, 2, 3), (not isinstance(true, Leaves), 10, 6, 3))[0]
        for phone in rng.sample(able, min(how_many, len(able))):
            self.logged.add(self.now)
            last = phone.book.log.turns[-1].entries[0] if phone.book.log.turns else None
            # Some get the turn just before their first tap, and don't notice.
            if first == self.now and not self.by_codes and not phone.is_offline and rng.random() < 0.1:
                self._look(phone)
                if self._count(phone, true):
                    last = phone.book.log.turns[-1].entries[0]
                    if isinstance(true, Leaves) or not fits(last, true) or len(last.cards) < len(DECK):
                        continue
                    self.did["entries of a turn that had just come"] += 1
                    self._send(phone, "add", entries=[self._typed(phone, true)], saw=phone.book.saw)
                    self._answer(phone)
                    continue
            self._enter(phone, true)
        self.did["double entries"] += min(how_many, len(able)) > 1
        if isinstance(true, Leaves):
            self.did["leavers"] += 1
            self._poll(1)

    def _typed(self, phone, entry):
        if isinstance(entry, Leaves):
            to = [
                {"seat": one.seat, "card": one.card if one.seat in (None, phone.seat) else None}
                for one in entry.to
            ]
            return {"type": "leaves", "seat": entry.seat, "to": to}
        typed = {"type": entry.type, "by": entry.by, "cards": list(entry.cards)}
        if isinstance(entry, Accusation):
            return typed | {"correct": False}
        passes = {"passed": []} if Shown(None) in entry.shown else {}
        return typed | passes | {"shown": [{"by": one.by, "card": None} for one in entry.shown]}

    def _enter(self, phone, true):
        rng, saw, entry, slip = self.rng, phone.book.saw, true, None
        if isinstance(true, Leaves):
            phone.leavers.add(true.seat)
        elif isinstance(true, Question) and self.log.count(true) == 1:
            entry, slip = self._with_a_gap(phone, true), self._slip(phone, true)
        if not phone.is_offline and rng.random() < 0.3:
            # News comes while the turn is being tapped.
            self._look(phone)
        if slip:
            self.did["slips"] += 1
            self.slips[mark(slip)] = self.now
            phone.slips.add(mark(slip))
            how, is_quick = rng.choice(("undo", "amend", "later")), rng.random() < 0.5
            self._send(
                phone, "add", hold=is_quick and how != "later", entries=[self._typed(phone, slip)], saw=saw
            )
            if how == "later" or not (phone.outbox or self._is_last(phone, slip)):
                return
            saw = phone.book.saw
            if how == "undo":
                self._send(phone, "undo")
                saw = phone.book.saw
                if not phone.outbox and self._count(phone, true):
                    return
        action = "amend" if slip and how == "amend" else "add"
        request = self._send(phone, action, entries=[self._typed(phone, entry)], saw=saw)
        for shown in getattr(entry, "shown", ()):
            if phone.seat in (entry.by, shown.by) and shown.card in entry.cards and rng.random() < 0.8:
                phone.noted.add(self.log.index(true))
                self._send(phone, "seen", request=request, by=entry.by, seat=shown.by, card=shown.card)

    def _is_last(self, phone, slip):
        """Whether the undo arrow and the pad's last line are about it."""
        with self.database.read() as db:
            notebook = notebooks.load(db, phone.owner, phone.notebook)
            earlier = notebooks.neighbour(db, notebook, -1)
        log = notebook.record.log
        return bool(log and earlier) and mark(log[-1]) == mark(slip) and earlier.log == log[:-1]

    def _with_a_gap(self, phone, true):
        entry = true
        if self.rng.random() < 0.15:
            missed = self.rng.choice(true.cards)
            entry = replace(entry, cards=tuple(card for card in true.cards if card != missed))
        if true.shown and phone.seat not in (true.by, true.shown[0].by) and self.rng.random() < 0.1:
            entry = replace(entry, shown=(Shown(None),))
        is_clear = sum(fits(entry, other) for other in self.log) == 1
        self.did["gaps"] += is_clear and entry != true
        return entry if is_clear else true

    def _slip(self, phone, true):
        rng, gone = self.rng, self.setup.with_log(self.log[: self.now]).gone()
        if rng.random() > 0.12:
            return None
        others = [seat for seat in self.setup.seats if seat not in (true.by, *gone, *mark(true)[3])]
        at = rng.randrange(len(DECK))
        cards = (*true.cards[:at], rng.choice(list(DECK.values())[at]), *true.cards[at + 1 :])
        slip = rng.choice(
            [replace(true, cards=cards)]
            + [replace(true, by=seat) for seat in others[:1]]
            + [replace(true, shown=(Shown(seat),)) for seat in others[-1:]]
        )
        is_taken = (
            any(fits(slip, other) for other in self.log) or self.slips.get(mark(slip), self.now) != self.now
        )
        return None if is_taken else slip

    def _send(self, phone, action, hold=False, **values):
        phone.sent += 1
        base = phone.outbox[-1]["id"] if phone.outbox else phone.version
        phone.outbox.append({"id": f"r{phone.sent}", "action": action, "base": base, **values})
        if not (phone.is_offline or hold):
            self._deliver(phone)
        return f"r{phone.sent}"

    def _deliver(self, phone):
        while phone.outbox:
            change = phone.outbox.pop(0)
            try:
                carry_out(
                    self.database, phone.owner, phone.notebook, Field({**change, "more": bool(phone.outbox)})
                )
            except UserError as error:
                self.faults.append(f"seat {phone.seat} was refused {change}: {error}")
        self._look(phone)

    def _look(self, phone):
        with self.database.read() as db:
            if notebooks.version(db, phone.owner, phone.notebook) == phone.version:
                return
            notebook = notebooks.load(db, phone.owner, phone.notebook)
            stored = shared.load(db, notebook.shared)
        phone.version, phone.game_id, phone.game = notebook.version, stored.id, stored.game
        phone.book = stored.game.books[str(phone.seat)]

    def _poll(self, share):
        for phone in self.phones:
            if not phone.is_offline and self.rng.random() < share:
                self._look(phone)

    def _between_turns(self):
        rng = self.rng
        for phone in rng.sample(self.phones, len(self.phones)):
            if self.by_codes:
                if rng.random() < 0.12:
                    self._scan(phone, rng.choice([other for other in self.phones if other is not phone]))
            elif self.has_dropouts and rng.random() < (0.25 if phone.is_offline else 0.08):
                phone.is_offline = not phone.is_offline
                self.did["dropouts"] += phone.is_offline
            # A phone that is online may miss one turn, but no more.
            if not phone.is_offline and (phone.outbox or rng.random() < 0.75 or self.now % 2):
                self._deliver(phone)
                if not self.has_dropouts or rng.random() < 0.7:
                    self._answer(phone)

    def _answer(self, phone):
        """Settles, corrects its slips and answers the pad, until nothing is left."""
        for _ in range(40):
            if not (self._correct(phone) or self._settle(phone) or self._answer_a_prompt(phone)):
                return
        self.faults.append(f"seat {phone.seat} is asked for ever")

    def _correct(self, phone):
        record = phone.book.joined.record
        for index, turn in enumerate(record.turns) if phone.slips else ():
            if mark(entry := record.log[turn.start]) in phone.slips:
                true, aim = (
                    self.log[self.slips[mark(entry)]],
                    {"turn": index, "check": turn_fingerprint([entry])},
                )
                if self._count(phone, true) > 1:
                    self._send(phone, "delete", **aim)
                else:
                    self._send(phone, "replace", **aim, entries=[self._typed(phone, true)])
                return True
        return False

    def _answer_a_prompt(self, phone):
        book, person = phone.book, seats.person_on(phone.game, phone.owner)
        for prompt in prompts(phone.game, person, Names(book.joined.record)):
            kind, turn = prompt.topic.split()[:2]
            if kind not in ("card", "who", "got", "echo"):
                continue
            entry = book.log.turns[book.log.ids.index(int(turn))].entries[0]
            if mark(entry) in self.slips or (number := self._true(entry)) is None:
                continue
            true, changes = self.log[number], [one.does.get("change") for one in prompt.options]
            if kind == "got":
                aim = {key: prompt.options[0].does["edit"][key] for key in ("turn", "check")}
                change = {"action": "replace", **aim, "entries": [self._typed(phone, true)]}
            elif kind == "echo":
                change = changes[self._count(phone, true) > self._times_logged(true)]
            elif kind == "who":
                change = next((one for one in changes if one.get("seat") == true.shown[0].by), None)
                change = change or next(one for one in changes if one["action"] == "not-me")
            elif true.shown[0].card in entry.cards:
                change = next(one for one in changes if one.get("card") == true.shown[0].card)
                if number in phone.noted and self.log.count(true) == 1 and number not in self.slips.values():
                    self.faults.append(f"seat {phone.seat} lost the card of turn {number}")
                phone.noted.add(number)
            else:
                continue
            self._send(phone, **change | {"topics": list(change.get("topics", ()))})
            return True
        return False

    def _picks(self, merge_with):
        """Goes through Catch up until it has nothing more to ask."""
        picks = {}
        while True:
            merge = merge_with(picks)
            if not (more := {one.key: self._pick(one) for one in merge.differences if one.key not in picks}):
                return picks, merge
            picks |= more

    def _pick(self, one):
        entries = [version.turn.entries[0] for version in (*one.mine[:1], *one.theirs[:1])]
        numbers, are_wrong = [*map(self._true, entries)], [mark(entry) in self.slips for entry in entries]
        if not one.is_sure:
            self.asked[one.kind] += 1
            # The two phones disagree, or one player's two turns may be one.
            if not self.has_dropouts and not any(are_wrong) and len(set(numbers)) < 2:
                self.faults.append(f"asked {one.key} with no dropout")
        if one.kind == "order":
            return "before" if numbers[0] < self._true(one.leaving.turn.entries[0]) else "after"
        if one.kind == "changed":
            if numbers[0] != numbers[1] and "both" in one.picks:
                return "both"
            if "one" in one.picks:
                return "one"
            return (
                "mine"
                if are_wrong == [False, True]
                else "theirs"
                if any(are_wrong)
                else one.usual or "theirs"
            )
        return one.usual or one.picks[are_wrong[0]]

    def _settle(self, phone):
        if not phone.book.seen:
            return False
        member = str(phone.seat)

        def settled(game):
            return game.caught_up(member, self._picks(lambda picks: game.beside(member, picks))[0])

        shared_changes.change_game(self.database, phone.owner, phone.game_id, settled)
        self._look(phone)
        return True

    def _side(self, phone):
        with self.database.read() as db:
            notebook = notebooks.load(db, phone.owner, phone.notebook)
            return notebook, catching_up.own_log(db, notebook)

    def _code(self, phone):
        catching_up.invite(self.database, phone.owner, phone.notebook)
        notebook, own = self._side(phone)
        return code_for(catching_up.game_of(notebook), own.book.log, own.dropped)

    def _scan(self, phone, other, code=None):
        self.did["scans"] += 1
        (game, theirs, dropped), (notebook, own) = game_in(code or self._code(other)), self._side(phone)
        merge = self._picks(lambda picks: own.beside(theirs, dropped, picks))[1]
        catching_up.catch_up(self.database, phone.owner, notebook, game, merge, dropped)
        self._look(phone)

    def _catch_up(self):
        """Everyone comes back, or scans and is scanned by the host, until that changes nothing."""
        host, *guests = self.phones
        for _ in range(6):
            before = [phone.book.log for phone in self.phones]
            for phone in self.phones:
                phone.is_offline = False
                self._deliver(phone)
                self._answer(phone)
                if self.by_codes and phone is not host:
                    self._scan(host, phone)
            code = self._code(host) if self.by_codes else None
            for phone in guests if self.by_codes else ():
                self._scan(phone, host, code)
            if before == [phone.book.log for phone in self.phones]:
                return
        self.faults.append("the phones never agree")

    def _check_log(self, phone):
        log = [entry for entry in phone.book.joined.record.log if not entry.private]
        numbers = [*map(self._true, log)]
        if parse_record(record_to_json(phone.book.joined.record)) != phone.book.joined.record:
            self.faults.append(f"seat {phone.seat} has a record that would not read back")
        if Counter(numbers) != Counter(self.log.index(self.log[number]) for number in self.logged):
            self.faults.append(f"seat {phone.seat} has the turns {numbers} of {sorted(self.logged)}")
            return
        for at, (entry, number) in enumerate(zip(log, numbers, strict=True)):
            true = self.log[number]
            if not fits(entry, true):
                self.faults.append(f"seat {phone.seat} still has a slip in turn {number}")
            elif self.setup.with_log(log).gone(at) != self.setup.with_log(self.log).gone(number):
                self.faults.append(f"seat {phone.seat} has turn {number} on the wrong side of a leaving")
            elif isinstance(entry, Question) and phone.book.joined.record.me is not None:
                own = [
                    one.card
                    for one in true.shown
                    if phone.seat in (true.by, one.by) and one.card in entry.cards
                ]
                if [one.card for one in entry.shown if one.card] != own:
                    self.faults.append(f"seat {phone.seat} has the wrong cards in turn {number}")

    def _check_marks(self, phone, is_final=False):
        record, truth = phone.book.joined.record, self.setup.with_log(self.log[: self.now + 1])
        is_true = all(mark(entry) not in self.slips for entry in record.log if not entry.private)
        if is_final or (is_true and record.gone() == truth.gone()):
            self.did["sheets checked"] += 1
            places = self.deal | {
                one.card: one.place for entry in truth.departures.values() for one in entry.to
            }
            possible = certainties(record).possible
            if false := [card for card, place in places.items() if place not in possible.get(card, ())]:
                self.faults.append(f"seat {phone.seat} has a false mark on {false[0]} after turn {self.now}")
