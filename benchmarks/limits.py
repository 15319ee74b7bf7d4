"""How long Import takes to refuse a file that is past a limit, with the fault as late in it as it can be."""

import io
import json
import tempfile
import time
from pathlib import Path

from assistant.web import create_app
from assistant.web.context import Settings

COLLECTION = json.loads(
    (Path(__file__).parents[1] / "tests/fixtures/collection-1/household.json").read_bytes()
)


def main() -> None:
    notebook = COLLECTION["notebooks"][0]
    short, full, over = (
        {**notebook, "record": {**notebook["record"], "log": (notebook["record"]["log"] * size)[:size]}}
        for size in (5, 2000, 2001)
    )
    files = {
        "empty results": [{**COLLECTION, "results": [{}] * 2_530_000}],
        "too many notebooks": [{**COLLECTION, "notebooks": [short] * 5001}],
        "a long last notebook": [{**COLLECTION, "notebooks": [full] * 29 + [over]}],
        "a long last record": [full["record"]] * 29 + [over["record"]],
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        client = create_app(Settings(Path(data), game_limit=0)).test_client()
        client.get("/")
        for name, values in files.items():
            content = "\n".join(json.dumps(value, separators=(",", ":")) for value in values).encode()
            start = time.process_time()
            reply = client.post("/notebooks/import", data={"file": (io.BytesIO(content), "file.json")})
            assert reply.status_code == 422, reply.status
            print(f"{name:22}{len(content) / 1e6:4.1f} MB {time.process_time() - start:6.2f} s")


if __name__ == "__main__":
    main()
