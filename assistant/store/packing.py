"""A record as the bytes that are stored. What the reader would refuse is never packed."""

import json
import threading
import zlib

from cachetools import LRUCache

from assistant.record import Record, entry_to_json, parse_entry, parse_record, record_to_json
from assistant.record.fields import compact
from assistant.record.files import decode_json

# Far below the record's limits, so a text of this size can't break them.
_USUAL_BYTES = 16_000
# A turn reads its record three times, so those of a usual size are remembered.
_read: LRUCache[bytes, Record] = LRUCache(1024)
_lock = threading.Lock()


def pack(record: Record, earlier: Record | None = None) -> bytes:
    """`earlier` came from `unpack`. The entries that the record begins with too are not checked again."""
    text = compact(record_to_json(record))
    if earlier and len(text) <= _USUAL_BYTES and _is_checked_by_entry(earlier, record):
        start = _in_common(earlier, record)
        added = decode_json(compact({"log": [entry_to_json(entry) for entry in record.log[start:]]}))["log"]
        entries = (
            parse_entry(one, earlier, f"log[{at}]", record.has_gaps) for at, one in enumerate(added, start)
        )
        read = earlier.with_log((*earlier.log[:start], *entries))
    else:
        read = parse_record(decode_json(text))
    _remember(text.encode(), read)
    return zlib.compress(text.encode())


def unpack(packed: bytes) -> Record:
    text = zlib.decompress(packed)
    with _lock:
        record = _read.get(text)
    return record or _remember(text, parse_record(json.loads(text)))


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
