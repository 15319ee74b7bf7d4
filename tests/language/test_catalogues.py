import re

import polib
import pytest

from assistant.language import CATALOGUES, LANGUAGES, Message
from tests.support.messages import used_messages

USED = used_messages()


@pytest.fixture(scope="module", params=LANGUAGES[1:])
def entries(request):
    return [entry for path in (CATALOGUES / request.param).glob("*.po") for entry in polib.pofile(str(path))]


def placeholders(text):
    return set(re.findall(r"%\(\w+\)|%%|%", text))


def test_every_string_is_translated(entries):
    translated = {entry.msgid for entry in entries if entry.translated()}
    assert {text: files for text, (_, files) in USED.items() if text not in translated} == {}


def test_no_translation_is_unused_or_given_twice(entries):
    texts = [entry.msgid for entry in entries]
    assert [text for text in texts if text not in USED or texts.count(text) > 1] == []


def test_translations_keep_their_placeholders(entries):
    for entry in entries:
        english = entry.msgid_plural or entry.msgid
        translated = entry.msgstr_plural[1] if entry.msgid_plural else entry.msgstr
        assert placeholders(translated) == placeholders(english), english


def test_a_message_inside_a_message_is_translated_too():
    message = Message("%(place)s: %(cause)s", place=Message("line %(number)s", number=3), cause="100%")
    assert (message.text("en"), message.text("da")) == ("line 3: 100%", "linje 3: 100%")


def test_a_percent_sign_cannot_be_parted_from_its_figure_at_the_end_of_a_line(entries):
    assert [entry.msgstr for entry in entries if " %%" in entry.msgstr] == []
