"""Seeded games with real cards and names, as each seat would note them."""

import random
from dataclasses import replace

from assistant.record import CASE_FILE, Player, Question, Record, Shown
from assistant.record.custom import DeckChanges, changed
from assistant.record.deck import CATEGORIES, Deck

LONG_NAMES = (
    "Anne-Mette Sørensen",
    "Bedstefar Åge",
    "Christoffer Æbeløe",
    "Dagmar-Louise",
    "Ebbe Østergaard",
    "Frederikke Kjær",
)
OWN_CARDS = """Mistænkte: Faster Gudrun, Onkel Søren, Postbudet, Naboens kat, Fru Mågensen, Lille Bjørn
Våben: Kagerulle, Æbleskivepande, Hækkesaks, Strikkepind, Frossen rugbrød, Cykelpumpe
Rum: Udestuen, Bryggerset, Kolonihaven, Loftet, Skuret, Carporten, Gæsteværelset, Spisekammeret, Kælderen"""


def own_deck():
    lists = DeckChanges(added=dict(zip(CATEGORIES, OWN_CARDS.splitlines(), strict=True)), replaces=True)
    return replace(changed(Deck.printed("classic"), lists, "da"), title="Sommerhuset på Rømø")


def views(turns, deck=None, names=LONG_NAMES, seed=1):
    """Each seat's record of one game, and last a spectator's."""
    rng, deck = random.Random(seed), deck or Deck.printed("classic")
    deal = {rng.choice(cards): CASE_FILE for cards in deck.categories.values()}
    rest = rng.sample([card for card in deck.cards if card not in deal], len(deck.cards) - len(deal))
    deal |= {card: index % len(names) for index, card in enumerate(rest)}
    hands = [tuple(card for card in deck.cards if deal[card] == seat) for seat in range(len(names))]
    players = tuple(Player(name, len(hand)) for name, hand in zip(names, hands, strict=True))
    table, log = Record(deck.categories, players, None, (), **deck.to_keys()), []
    for turn in range(turns):
        by, cards = turn % len(names), tuple(map(rng.choice, deck.categories.values()))
        order = table.answer_order(by)
        answerer = next((seat for seat in order if set(cards) & set(hands[seat])), None)
        if answerer is None:
            log.append(Question(by, cards, order))
        else:
            card = rng.choice([card for card in cards if deal[card] == answerer])
            log.append(Question(by, cards, order[: order.index(answerer)], (Shown(answerer, card),)))
    seats = [*enumerate(hands), (None, ())]
    return [replace(table, me=me, hand=hand, log=tuple(_seen(one, me) for one in log)) for me, hand in seats]


def _seen(question, me):
    shown = (one if me in (question.by, one.by) else Shown(one.by) for one in question.shown)
    return replace(question, shown=tuple(shown))
