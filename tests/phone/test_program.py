"""The archive that a phone runs, unpacked and run natively with nothing of the checkout beside it."""

import io
import subprocess
import sys
import tarfile

from assistant.site import archives

PLAY = """
import pathlib
from assistant.web import create_app
from assistant.web.settings import Settings
app = create_app(Settings(pathlib.Path("data")))
assert pathlib.Path(app.static_folder).is_relative_to(pathlib.Path.cwd())
app.testing = True
client = app.test_client()
client.post("/notebooks/example", follow_redirects=True)
table = client.post("/play").location
print(client.post(f"{table}/move", data={"move": "choose coach"}, follow_redirects=True).text)
"""


def test_the_archive_has_every_file_that_python_reads_to_deal_a_hand(app, tmp_path):
    with tarfile.open(fileobj=io.BytesIO(archives.program(app))) as archive:
        for member in archive:
            if member.isfile():
                (path := tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())
    ran = subprocess.run([sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True)
    assert b"and you hold" in ran.stdout, ran.stderr.decode()[-2000:]
