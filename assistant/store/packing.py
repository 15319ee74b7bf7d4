"""A record as the bytes that are stored. What the reader would refuse is never packed."""

import json
import threading
import zlib

from cachetools import LRUCache

from assistant.record import Record, entry_to_json, parse_entry, parse_record, record_to_json
from assistant.record.files import decode_json

# Far below the record's limits, so a text of this size can't break them.
_USUAL_BYTES = 16_000
# A turn reads its record three times, so those of a usual size are remembered.
_read: LRUCache[bytes, Record] = LRUCache(1024)
_lock = threading.Lock()


def pack(record: Record, earlier: Record | None = None) -> bytes:
    """`earlier` came from `unpack`. If the record only adds entries to it, only those are checked."""
    text = _written(record_to_json(record))
    if earlier and len(text) <= _USUAL_BYTES and _only_adds(earlier, record):
        start = len(earlier.log)
        added = decode_json(_written({"log": [entry_to_json(entry) for entry in record.log[start:]]}))["log"]
        entries = (
            parse_entry(one, earlier, f"log[{at}]", record.has_gaps) for at, one in enumerate(added, start)
        )
        read = earlier.with_log((*earlier.log, *entries))
    else:
        read = parse_record(decode_json(text))
    _remember(text.encode(), read)
    return zlib.compress(text.encode())


def unpack(packed: bytes) -> Record:
    text = zlib.decompress(packed)
    with _lock:
        record = _read.get(text)
    return record or _remember(text, parse_record(json.loads(text)))


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _only_adds(earlier: Record, record: Record) -> bool:
    """A leaving bears on other entries, so such a log is always checked whole."""
    return not record.departures and record.with_log(record.log[: len(earlier.log)]) == earlier


def _remember(text: bytes, record: Record) -> Record:
    if len(text) <= _USUAL_BYTES:
        with _lock:
            _read[text] = record
    return record
