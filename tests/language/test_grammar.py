"""Plurals, contexts and forms, in a small catalogue of the tests' own, and "you" on real positions."""

import gettext
import io
import re
import subprocess
import sys

import polib
import pytest
from flask import render_template_string
from markupsafe import Markup

from assistant import language
from assistant.deduction import certainties
from assistant.deduction.mistakes.inquiry import inquire
from assistant.deduction.why import Fact, explain_each, sentences
from assistant.language import Message, Values
from assistant.notebook.mending import worded
from assistant.notebook.readback import read_back
from assistant.record import Names, Player, Record
from assistant.record.editions import editions
from assistant.web import preferences
from tests.support.apps import new_app
from tests.support.gaps import gappy_record
from tests.support.server import ROOT

FRENCH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgctxt "grammar"
msgid "forms"
msgstr ""
"de: le * > du *\n"
"de: [AEIOUaeiou]* > d’*\n"
"de: * > de *\n"
"que once: [AEIOUaeiou]* > qu’*\n"
"que once: * > que *"

msgctxt "a card's bare name"
msgid "%(name)s"
msgstr "« %(name)s »"

msgid "%(first)s and %(last)s"
msgstr "%(first)s et %(last)s"

msgid "%(num)s card of %(who)s"
msgid_plural "%(num)s cards of %(who)s"
msgstr[0] "%(num)s carte %(who.de)s"
msgstr[1] "%(num)s cartes %(who.de)s"

msgctxt "a player"
msgid "left"
msgstr "a quitté"
"""
CARDS_OF = ("%(num)s card of %(who)s", "%(num)s cards of %(who)s")


@pytest.fixture
def french(monkeypatch):
    """Under a code that no other test has filled a cache for."""
    catalogue, usual = (
        gettext.GNUTranslations(io.BytesIO(polib.pofile(FRENCH).to_binary())),
        language.translations,
    )
    for module in (language, preferences):
        monkeypatch.setattr(module, "translations", lambda code: catalogue if code == "xx" else usual(code))
    monkeypatch.setattr(preferences, "LANGUAGES", ("en", "xx"))
    return Names(
        Record(editions()["2012"].deck, (Player("", 0),), None, (), names={"cards": {"rope": "le fil"}}), "xx"
    )


@pytest.mark.parametrize(
    ("form", "words", "expected"),
    [
        ("de", ["Anna"], "d’Anna"),
        ("de", ["Bo"], "de Bo"),
        ("de", ["le salon", "la cuisine", "Olive"], "du salon, de la cuisine et d’Olive"),
        ("que", ["Anna", "Eva"], "qu’Anna et Eva"),
        ("de.cap", ["le salon", "le garage"], "Du salon et du garage"),
        ("de", [r"\1 100% *"], r"de \1 100% *"),
    ],
)
def test_a_form_is_made_by_the_first_rule_that_fits(french, form, words, expected):
    assert Values({"what": french.all_of(words)}, "xx")[f"what.{form}"] == expected


def test_a_renamed_card_keeps_its_name_in_any_form(french):
    assert Values({"card": french.phrase("rope")}, "xx")["card.de"] == "de « le fil »"


def test_a_number_and_a_context_choose_the_wording(french):
    told = [Message.plural(*CARDS_OF, count, who="Eva") for count in (0, 2)]
    assert [one.text("xx") for one in told] == ["0 carte d’Eva", "2 cartes d’Eva"]
    assert told[0].text("en") == "0 cards of Eva"
    assert (Message.within("a player", "left").text("xx"), Message("left").text("xx")) == ("a quitté", "left")


def test_templates_get_the_same_and_escape_a_name_in_any_form(french, tmp_path, monkeypatch):
    monkeypatch.setattr(preferences, "LANGUAGES", ("en",))
    app = new_app(tmp_path)
    monkeypatch.setattr(preferences, "LANGUAGES", ("en", "xx"))
    with app.test_request_context(headers={"Accept-Language": "xx"}):
        told = [
            render_template_string("{{ ngettext(pair[0], pair[1], 2, who=who) }}", pair=CARDS_OF, who=who)
            for who in ("A<b>", Markup("<b>Bo</b>"))
        ]
        assert told == ["2 cartes d’A&lt;b&gt;", "2 cartes de <b>Bo</b>"]
        assert render_template_string('{{ pgettext("a player", "left") }}') == "a quitté"


@pytest.mark.parametrize(
    ("header", "cookie", "expected"),
    [
        ("da;q=0", "", "en"),
        ("en;q=0.5, da-DK", "", "da"),
        ("ja, da;q=0.2, en;q=0.1", "", "da"),
        ("*", "", "en"),
        ("da", "en", "en"),
        ("da", "klingon", "da"),
    ],
)
def test_the_menu_chooses_the_language_and_else_the_browser(tmp_path, header, cookie, expected):
    headers = {"Accept-Language": header, "Cookie": f"language={cookie}"}
    with new_app(tmp_path).test_request_context(headers=headers):
        assert preferences.language() == expected


def test_a_page_loads_only_its_own_language(tmp_path):
    script = (
        "import pathlib, sys; from tests.support.apps import new_app; from assistant import language;"
        "assert new_app(pathlib.Path(sys.argv[1])).test_client().get('/').status_code == 200;"
        "assert language.translations.cache_info().currsize == 1 and 'polib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, check=True)


def test_no_sentence_gets_the_reader_as_a_value(monkeypatch):
    given, fill = set(), Values.__getitem__
    monkeypatch.setattr(Values, "__getitem__", lambda *asked: given.add(str(value := fill(*asked))) or value)
    told = []
    for seed in range(40):
        record = gappy_record(seed, lies=seed % 2 / 3, spare_cards=6)
        names = Names(record)
        told += [read_back([record.log[index] for index in turn], names) for turn in record.turns]
        if certainties(record).consistent:
            facts = [
                Fact(card, seat, has)
                for card in record.cards
                for seat in record.seats
                for has in (True, False)
            ]
            steps = [one.steps for one in explain_each(record, facts) if one]
        else:
            inquiry = inquire(record)
            steps = [inquiry.diagnosis.steps]
            told += [worded(query, names).text for query in (*inquiry.first, *inquiry.more)]
        told += [one.text for proof in steps for one in sentences(proof, names)]
    assert sum("you" in text.lower() for text in told) > 100
    assert [value for value in given if re.search(r"(?i)(^|, | and | or )you($|,| and | or )", value)] == []
