"""The notebook on a small phone, in every language: all in view, nothing tiny, nothing that moves."""

from urllib.parse import quote

from playwright.sync_api import expect

from assistant.language import LANGUAGES
from assistant.record import Holds, Question, Shown, parse_record
from assistant.record.editions import editions
from tests.support.browser import assert_accessible, choose_language, share_of
from tests.support.notebooks import open_notebook
from tests.support.pad import QuickThumb

NAMES = (
    *("Alex", "Christian Vestergaard", "Anne-Marie Mommelsen", "Wilhelmina", "Bartholomew", "Grandma Rose"),
    *("Frederikke", "Mohammed", "Christoffer", "Margrethe"),
)
LONG_CARDS = {
    category: [f"{name} {number}" for number in range(count)]
    for category, name, count in (
        ("Suspect", "Professor Bartholomew Quill", 6),
        ("Weapon", "Poisoned Christmas pudding", 6),
        ("Room", "Downstairs guest bathroom", 9),
    )
}
NOTCH = {"top": 47, "bottom": 34}
TABLES = (
    (3, "classic", "deduce", "first"),
    (4, "2012", "coach", "first"),
    (5, "2016", "advice", "first"),
    (6, "classic", "odds", "first"),
    (6, "2012", "odds", "everyone"),
)
SHOWN = """[document.querySelectorAll(".tile").length, document.documentElement.lang,
  document.getElementById("sheet").dataset.help]"""
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"
STILL = ".tile, #who button, #other"
GRID_IS_BEHIND = """() => {
  const scroll = document.getElementById("sheet-scroll");
  const { content, visibility } = getComputedStyle(scroll, "::after");
  return content.includes(scroll.dataset.behind) && visibility === "visible";
}"""
# With `scrolls`, a target may have to be scrolled to.
FAULTS = """([scrolls, notch]) => {
  const faults = [];
  const fault = (what, one) => faults.push(`${what}: ${one.className} ${one.innerText.slice(0, 40)}`);
  const isShown = (one) => one.checkVisibility({ visibilityProperty: true }) && !one.closest("h1");
  // Centred text spills over both edges of its row, and scrollHeight sees only one.
  const isSliced = (one, lines, size) => {
    const row = one.closest("#accuse, .news, .last, .draft, .lines") ?? one.closest("button");
    if (!row || one.matches("mark")) return false;
    const { top, bottom } = row.getBoundingClientRect(), reach = size / 2 - 1;
    return lines.some(({ y, height }) => y + height / 2 - reach < top || y + height / 2 + reach > bottom);
  };
  const targets = [...document.querySelectorAll("a, button, summary")].filter(isShown);
  if (!scrolls && targets.length > 40) faults.push(`${targets.length} targets`);
  for (const one of targets) {
    if (scrolls) one.scrollIntoView({ block: "center" });
    const { x, y, width, height } = one.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) fault("small", one);
    const heights = scrolls ? [y + height / 2] : [y + 2, y + height - 9];
    const isClear = y >= notch.top && y + height <= innerHeight - notch.bottom + 0.5;
    const isHit = (at) => one.contains(document.elementFromPoint(x + width / 4, at));
    if (!isClear || !heights.every(isHit)) fault("out of reach", one);
  }
  for (const one of [...document.querySelectorAll(".desk *")].filter(isShown)) {
    const isTall = one.scrollHeight > one.clientHeight + 3 && !(scrolls && one.matches(".tiles"));
    // A headline of two lines leaves out the count that follows it.
    const isWide = one.scrollWidth > one.clientWidth + 1 && !one.matches(".news p");
    if (one.clientWidth && (isTall || isWide)) fault("cut off", one);
    for (const text of [...one.childNodes].filter((node) => node.nodeType === 3 && node.data.trim())) {
      const size = parseFloat(getComputedStyle(one).fontSize), range = new Range();
      range.selectNode(text);
      const lines = [...range.getClientRects()];
      if (size < 14) fault("tiny", one);
      if (isSliced(one, lines, size)) fault("sliced", one);
      if (lines.length < 2) continue;
      for (const { 0: piece, index } of text.data.matchAll(/[^\\s\\u00ad-]{2,}/g)) {
        range.setStart(text, index + 1);
        range.setEnd(text, index + piece.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) fault("broken", one);
      }
    }
  }
  return faults;
}"""


def game(players, edition="2012", answers="first", deck=None):
    """The first card of each kind is the answer, and I hold the last."""
    deck = deck or {category: list(cards) for category, cards in editions()[edition].deck.items()}
    dealt = [cards[-1] for cards in deck.values()] + [card for cards in deck.values() for card in cards[1:-1]]
    size = len(dealt) // players
    setup = {
        "format": "casefile/1",
        "edition": edition,
        "deck": deck,
        "me": 0,
        "hand": dealt[:size],
        "log": [],
        "rules": {"answers": answers},
    }
    seats = [{"name": name, "cards": size} for name in NAMES[:players]]
    return parse_record({**setup, "players": seats, "face_up": dealt[size * players :], "face_down": 0})


def under_way(record):
    """Each player is known to hold a room, and the last turn had every pass that it could."""
    suspects, weapons, rooms = list(record.deck.values())[:3]
    last = len(record.players) - 1
    held = [Holds(seat, rooms[seat]) for seat in range(1, min(last, 4))]
    asked = (suspects[0], weapons[0], rooms[4])
    return record.with_log([*held, Question(0, asked, tuple(range(1, last)), (Shown(last, rooms[4]),))])


def wordy(record):
    """One of my cards was seen, a rival seems about to win, and the news is a clue of three cards."""
    answer, clue, mine = (tuple(cards[at] for cards in record.deck.values()) for at in (0, -3, -1))
    others = tuple(range(2, len(record.players)))
    return record.with_log(
        [
            Holds(1, record.cards[1]),
            Question(1, mine, others, (Shown(0, mine[0]),)),
            Question(1, answer, (*others, 0), ()),
            Question(1, clue, (), (Shown(2),)),
        ]
    )


def faults_of_a_turn(page, record, scrolls=False, notch=None, is_mine_shown=False):
    """Between turns, when the seats ask who showed, and when I am asked which card."""
    thumb, faults = QuickThumb(page), []

    def look():
        faults.extend(page.evaluate(FAULTS, [scrolls, notch or dict.fromkeys(NOTCH, 0)]))

    thumb.settle()
    look()
    thumb.seat(1)
    thumb.cards([cards[-1] for cards in record.deck.values()])
    look()
    if is_mine_shown:
        thumb.choose("answer", 0)
    else:
        thumb.tap("#reask")
        thumb.seat(0)
        thumb.choose("answer", 1)
    look()
    if record.rules.answers == "everyone":
        thumb.choose("close")
    thumb.tap("#cancel")
    thumb.tap("#cancel")
    return sorted(set(faults))


def test_the_screen_can_be_read_and_reached(phone, server, language):
    faults = {}
    for players, edition, level, answers in share_of(language, TABLES):
        is_advised = level == "advice"
        record = (wordy if is_advised else under_way)(game(players, edition, answers))
        open_notebook(phone, server, record, level=level)
        assert phone.evaluate(SHOWN) == [21, language, level]
        if is_advised:
            expect(phone.locator("#news .weight-4, #advice-line .danger")).to_have_count(2)
        faults[players, answers] = faults_of_a_turn(phone, record, is_mine_shown=is_advised)
    assert not any(faults.values()), str(faults)


def test_with_a_notch_large_text_or_ten_players_nothing_is_cut_off_or_out_of_reach(phone, server):
    six, ten = under_way(game(6, answers="everyone")), under_way(game(10, "master_detective"))
    device, faults = phone.context.new_cdp_session(phone), {}
    device.send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCH})
    for language in LANGUAGES:
        choose_language(phone, language)
        for record, size in share_of(language, ((six, 16), (ten, 16), (six, 24))):
            device.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
            open_notebook(phone, server, record)
            assert phone.evaluate(SHOWN)[:2] == [30 if record is ten else 21, language]
            if size == 24:
                expect(phone.locator("#said")).to_have_css("font-size", "21px")
                expect(phone.locator("#other")).to_be_in_viewport(ratio=1)
            found = faults_of_a_turn(phone, record, scrolls=True, notch=NOTCH)
            faults[len(record.players), size, language] = found
    assert not any(faults.values()), str(faults)


def test_long_cards_and_a_supposition_are_whole_and_at_large_text_accuse_is_in_view(phone, server):
    def faults():
        thumb.settle()
        return phone.evaluate(FAULTS, [True, dict.fromkeys(NOTCH, 0)])

    record, thumb = game(6, deck=LONG_CARDS), QuickThumb(phone)
    suspect, weapon, room = (cards[0] for cards in record.deck.values())
    two_answers = Question(0, (suspect, weapon, record.hand[2]), (1, 2, 3, 4, 5))
    choose_language(phone, "de")
    open_notebook(phone, server, record.with_log([two_answers]), level="advice")
    expect(phone.locator("#news .weight-0, button#advice-line")).to_have_count(2)
    assert faults() == []
    thumb.cards([quote(room)])
    for selector in ("#about", "#suppose summary", "#suppose button >> nth=-1"):
        thumb.tap(selector)
    expect(phone.locator("#supposed")).to_contain_text("nicht hat")
    thumb.tap("#sheet-panel [data-close]")
    assert faults() == []
    thumb.tap("#supposed [data-unsuppose]")
    thumb.turn([quote(cards[2]) for cards in record.deck.values()], 2)
    expect(phone.locator("#news .weight-4")).to_be_visible()
    assert faults() == []
    device = phone.context.new_cdp_session(phone)
    device.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    device.send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCH})
    thumb.seat(0)
    thumb.turn(map(quote, (suspect, weapon, room)))
    expect(phone.locator("#solved")).to_be_in_viewport()
    expect(phone.locator("#accuse")).to_be_in_viewport(ratio=1)
    assert faults() == []
    phone.evaluate("scrollTo(0, 9999)")
    last, pad = (phone.locator(part).bounding_box() for part in ("#check-line", ".thumb"))
    assert last["y"] + last["height"] <= pad["y"]


def test_no_target_moves_while_turns_wait_solve_the_case_and_clash(phone, server):
    record = game(6)
    open_notebook(phone, server, record)
    thumb, start = QuickThumb(phone), phone.eval_on_selector_all(STILL, BOXES)

    def assert_still():
        assert phone.eval_on_selector_all(STILL, BOXES) == start

    phone.context.set_offline(True)
    thumb.turn("scarlett candlestick courtyard")
    expect(phone.locator("#outbox li")).to_have_count(1)
    assert_still()
    thumb.tap('[data-view="grid"]')
    phone.wait_for_function(GRID_IS_BEHIND)
    thumb.tap('[data-view="cards"]')
    thumb.cards("scarlett")
    phone.context.set_offline(False)
    expect(phone.locator("#check-line")).to_be_attached()
    expect(phone.locator('[data-pick][aria-pressed="true"] b')).to_have_text(["Scarlett"])
    thumb.cards("candlestick courtyard")
    assert_still()
    assert_accessible(phone)
    thumb.choose("answer", 2)
    expect(phone.locator("#clash")).to_be_visible()
    assert_still()
    assert phone.evaluate(FAULTS, [False, dict.fromkeys(NOTCH, 0)]) == []
