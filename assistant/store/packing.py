"""A record as the bytes that are stored. What the reader would refuse is never packed."""

import json
import threading
import zlib

from cachetools import LRUCache

from assistant.language import UserError
from assistant.record import Record, entry_to_json, parse_entry, parse_record, record_to_json
from assistant.record.fields import compact
from assistant.record.files import decode_json

# What reading damaged bytes or JSON may raise.
DAMAGE = (zlib.error, ValueError, TypeError, LookupError, AttributeError, UserError)
# Far below the record's limits, so a text of this size can't break them.
_USUAL_BYTES = 16_000
# A turn reads its record three times, so those of a usual size are remembered.
_read: LRUCache[bytes, Record] = LRUCache(1024)
# The next turn only adds to such a text. Each holds on to its record, so that the id stays its own.
_written: LRUCache[int, tuple[Record, str]] = LRUCache(256)
_lock = threading.Lock()


def pack(record: Record, earlier: Record | None = None) -> bytes:
    """`earlier` came from `unpack`. The entries that the record begins with too are not checked again."""
    text, read = "", None
    if earlier and _is_checked_by_entry(earlier, record):
        start = _in_common(earlier, record)
        added = compact({"log": [entry_to_json(entry) for entry in record.log[start:]]})
        is_longer = 0 < len(earlier.log) == start < len(record.log) and earlier.has_gaps == record.has_gaps
        text = (is_longer and _extended(earlier, added)) or compact(record_to_json(record))
        if len(text) <= _USUAL_BYTES:
            numbered = enumerate(decode_json(added)["log"], start)
            entries = (parse_entry(one, earlier, f"log[{at}]", record.has_gaps) for at, one in numbered)
            read = earlier.with_log((*earlier.log[:start], *entries))
            with _lock:
                _written[id(read)] = read, text
    text = text or compact(record_to_json(record))
    _remember(text.encode(), read or parse_record(decode_json(text)))
    return zlib.compress(text.encode())


def unpack(packed: bytes) -> Record:
    text = zlib.decompress(packed)
    with _lock:
        record = _read.get(text)
    return record or _remember(text, parse_record(json.loads(text)))


def _extended(earlier: Record, added: str) -> str | None:
    """The text that was written for it, if that is at hand, with more entries in the log that ends it."""
    with _lock:
        _, text = _written.pop(id(earlier), (None, None))
    return text and f"{text.removesuffix(']}')},{added.partition('[')[2]}"


def _is_checked_by_entry(earlier: Record, record: Record) -> bool:
    """A leaving bears on other entries, so such a log is always checked whole."""
    return not record.departures and record.with_log(earlier.log) == earlier


def _in_common(earlier: Record, record: Record) -> int:
    pairs = enumerate(zip(earlier.log, record.log, strict=False))
    differing = (at for at, (old, new) in pairs if old is not new and old != new)
    return next(differing, min(len(earlier.log), len(record.log)))


def _remember(text: bytes, record: Record) -> Record:
    if len(text) <= _USUAL_BYTES:
        with _lock:
            _read[text] = record
    return record
