"""Bad input that is close to good input, so that it gets deep into whatever reads it."""

import copy
import html
import re
from collections import defaultdict
from urllib.parse import parse_qsl, urlsplit

ODD_TEXTS = [
    *["", " ", "0", "1", "2", "5", "12", "61", "-1", "1.5", "1e999", "nan", "9" * 19, "9" * 5000, "²", "٣"],
    *["\0", "a\r\nb", "\u202e", "\ufeff", "ß", "İ", "🕵", "x" * 3000, ":", ",,;", "a:\nb:", "None", "on"],
    *["%", "%s", "%(name)s", "{}", "{{ 1 }}", "<b>", "'\"", "\\", "../..", "//", "http://[", "case_file"],
]
ODD_VALUES = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2,
    12,
    1.0,
    0.5,
    2**63,
    10**400,
    "\ud800",
    [],
    [[]],
    [None],
    {},
    {"": {}},
]
# Keys that the app gives a meaning to, and that a record needn't have.
OPTIONAL_KEYS = [
    *["group", "public", "ignored", "asked_by", "answered_by", "excused", "passed", "first_seat"],
    *["edition", "printing", "names", "rules", "sheet_notes", "help", "marks", "seating", "base"],
]


def _parts(value):
    """Every list or object in the value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _parts(value[key])


def mutated(original, rng):
    """JSON with up to three things replaced, dropped, repeated or added."""
    value = copy.deepcopy(original)
    for _ in range(rng.choice([1, 1, 2, 3])):
        if not (parts := list(_parts(value))):
            break
        (holder, key), (donor, donated) = rng.choice(parts), rng.choice(parts)
        alike = [other[name] for other, name in parts if type(other[name]) is type(holder[key])]
        choices = [ODD_VALUES, ODD_TEXTS, alike, alike, [donor[donated]]]
        new, how = copy.deepcopy(rng.choice(rng.choice(choices))), rng.random()
        if how < 0.15:
            del holder[key]
        elif how > 0.5:
            holder[key] = new
        elif isinstance(holder, list):
            holder.insert(key, copy.deepcopy(holder[key]))
        else:
            holder[rng.choice(OPTIONAL_KEYS)] = new
    return value


class Vocabulary:
    """The forms and links that pages offer, and the values that they give each field."""

    def __init__(self):
        self.values = defaultdict(list)
        self.offers = defaultdict(list)

    def learn(self, page):
        # Scripts send these as fields.
        for name, value in set(re.findall(r' data-(card|place)="([^"]*)"', page)):
            self.values[name] = sorted({*self.values[name], html.unescape(value)})
        for link in re.findall(r'="(/[^"]*\?[^"]*)"', page):
            address = urlsplit(html.unescape(link))
            self._add(address.path, [(name, value, True) for name, value in parse_qsl(address.query)])
        for tag, inside in re.findall(r"(<form\b[^>]*>)(.*?)</form>", page, re.DOTALL):
            target = re.search(r'(?:action|hx-post|hx-get)="([^"?]*)', tag)
            controls = re.findall(r"<(?:input|button|textarea)\b[^>]*>", inside)
            self._add(target[1] if target else "", list(filter(None, map(_field, controls))))

    def _add(self, path, fields):
        if fields not in self.offers[path]:
            self.offers[path].append(fields)
        for name, value, _ in fields:
            if value not in self.values[name]:
                self.values[name].append(value)

    def filled_in(self, path, rng):
        """One of the path's forms as a player might send it: as it stands, with a few taps."""
        fields = rng.choice(self.offers[path] or [[]])
        form = defaultdict(list)
        for name, value, is_sent in fields:
            if is_sent:
                form[name].append(value)
        for name, value, is_sent in rng.sample(fields, len(fields)):
            if not is_sent and (not form[name] or rng.random() < 0.05):
                form[name].insert(0, value)
        return dict(form)

    def value_for(self, name, rng):
        known = self.values.get(name) or rng.choice([values for _, values in sorted(self.values.items())])
        plausible, odd = rng.choice(known), rng.choice(ODD_TEXTS)
        return rng.choice([plausible, plausible, odd, odd, plausible + odd])


def _field(tag):
    """A control's name and value, and whether a browser sends it untouched."""
    name, value = (re.search(rf' {attribute}="([^"]*)"', tag) for attribute in ("name", "value"))
    needs_a_tap = re.search(r'^<button|type="(radio|checkbox)"', tag) and " checked" not in tag
    return name and (html.unescape(name[1]), html.unescape(value[1]) if value else "Ada", not needs_a_tap)
