import re

import polib
import pytest

from assistant.language import CAPITAL, CATALOGUES, LANGUAGES, Message, forms
from tests.support.messages import used_messages

USED = used_messages()


@pytest.fixture(scope="module", params=LANGUAGES[1:])
def entries(request):
    return [entry for path in (CATALOGUES / request.param).glob("*.po") for entry in polib.pofile(str(path))]


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s|\{\w+\}|%%|%", re.sub(r"(%\(\w+)[.\w]*", r"\1", text)))


def wordings(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_every_string_is_translated(entries):
    translated = {(one.msgctxt, one.msgid, one.msgid_plural or None) for one in entries if one.translated()}
    assert {key: files for key, (plural, files) in USED.items() if (*key, plural) not in translated} == {}


def test_no_translation_is_unused_or_given_twice(entries):
    texts = [(entry.msgctxt, entry.msgid) for entry in entries]
    assert [text for text in texts if text not in USED or texts.count(text) > 1] == []


def test_translations_keep_their_placeholders(entries):
    for entry in entries:
        english = placeholders(entry.msgid_plural or entry.msgid)
        *fewer, most = map(placeholders, wordings(entry))
        assert most == english, entry.msgid
        # "One card" may spell its number out.
        assert all(english - {"%(num)s", "{count}"} <= one <= english for one in fewer), entry.msgid


def test_every_form_that_is_asked_for_has_rules(entries, request):
    known = {CAPITAL, *forms(request.node.callspec.params["entries"])}
    for entry in entries:
        for asked in re.findall(r"%\(\w+\.([.\w]*)\)", " ".join(wordings(entry))):
            assert known.issuperset(asked.split(".")), entry.msgid


def test_a_message_inside_a_message_is_translated_too():
    message = Message("%(place)s: %(cause)s", place=Message("line %(number)s", number=3), cause="100%")
    assert (message.text("en"), message.text("da")) == ("line 3: 100%", "linje 3: 100%")


def test_a_percent_sign_cannot_be_parted_from_its_figure_at_the_end_of_a_line(entries):
    assert [entry.msgstr for entry in entries if " %%" in entry.msgstr] == []
