import re

import polib
import pytest

from assistant.language import CAPITAL, CATALOGUES, LANGUAGES, Message, forms, translations
from scripts.catalogues import NAME, OPTIONAL, update
from tests.support.messages import extracted, used_messages


@pytest.fixture(scope="module", params=LANGUAGES[1:])
def code(request):
    return request.param


@pytest.fixture(scope="module")
def entries(code):
    return polib.pofile(str(CATALOGUES / code / NAME))


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s|\{\w+\}|%%|%", re.sub(r"(%\(\w+)[.\w]*", r"\1", text)))


def wordings(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_every_string_is_translated(entries):
    translated = {(one.msgctxt, one.msgid, one.msgid_plural or None) for one in entries if one.translated()}
    translated |= {(None, one.id, None) for one in extracted() if OPTIONAL in one.auto_comments}
    assert {
        key: files for key, (plural, files) in used_messages().items() if (*key, plural) not in translated
    } == {}


def test_no_translation_is_unused_or_given_twice(entries):
    texts = [(entry.msgctxt, entry.msgid) for entry in entries]
    used = used_messages()
    assert [text for text in texts if text not in used or texts.count(text) > 1] == []


def test_translations_keep_their_placeholders(entries):
    for entry in (one for one in entries if one.translated()):
        english = placeholders(entry.msgid_plural or entry.msgid)
        *fewer, most = map(placeholders, wordings(entry))
        assert most == english, entry.msgid
        # "One card" may spell its number out.
        assert all(english - {"%(num)s", "{count}"} <= one <= english for one in fewer), entry.msgid


def test_every_form_that_is_asked_for_has_rules(entries, code):
    known = {CAPITAL, *forms(code)}
    for entry in entries:
        for asked in re.findall(r"%\(\w+\.([.\w]*)\)", " ".join(wordings(entry))):
            assert known.issuperset(asked.split(".")), entry.msgid


def test_every_form_has_a_rule_for_a_name_that_it_does_not_know(code):
    assert [form for form, rules in forms(code).items() if not rules[-1][1].fullmatch("Zyx 1")] == []


def test_a_plural_has_as_many_forms_as_the_language(entries, code):
    count = max(map(translations(code).plural, range(200))) + 1
    assert [one.msgid for one in entries if one.msgid_plural and len(one.msgstr_plural) < count] == []


def test_no_message_is_a_pronoun_to_put_in_as_a_name():
    assert [text for _, text in used_messages() if text in ("you", "your", "me", "they", "them")] == []


def test_an_update_keeps_translations_and_drops_what_is_unused(tmp_path):
    path = tmp_path / "pl" / NAME
    missing = update(path, extracted())
    catalogue = polib.pofile(str(path))
    assert {len(one.msgstr_plural) for one in catalogue if one.msgid_plural} == {3}
    catalogue.find("Case file").msgstr = "Akta"
    catalogue.append(polib.POEntry(msgid="No longer in the source", msgstr="Stare"))
    catalogue.save()
    assert len(update(path, extracted())) == len(missing) - 1
    updated = path.read_text("utf-8")
    assert '"Akta"' in updated and "Stare" not in updated and not re.search(r"\.(py|html):\d", updated)


def test_a_message_inside_a_message_is_translated_too():
    message = Message("%(place)s: %(cause)s", place=Message("line %(number)s", number=3), cause="100%")
    assert (message.text("en"), message.text("da")) == ("line 3: 100%", "linje 3: 100%")


def test_a_percent_sign_cannot_be_parted_from_its_figure_at_the_end_of_a_line(entries):
    assert [text for entry in entries for text in wordings(entry) if " %%" in text] == []
