"""What `casefile site` writes, and what it refuses."""

import hashlib
import json
import lzma
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from assistant.language import UserError
from assistant.run.commands import main
from assistant.run.phone import downloads
from assistant.run.phone.archives import files_in
from assistant.web import offline
from tests.support.server import ROOT


def run(*arguments):
    return CliRunner(env={"LC_ALL": "C"}).invoke(main, ["site", *map(str, arguments)], catch_exceptions=False)


def test_the_whole_site_is_small_even_from_a_host_that_does_not_compress(site):
    assert 5e6 < sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) < 8.5e6


def test_pyodide_still_keeps_its_trampoline_off_iphones(site):
    glue = lzma.decompress(next(site.glob("runtime/*/pyodide.asm.js.xz")).read_bytes()).decode()
    assert "iPhone" in glue.partition("function getPyEMTrampolinePtr")[2].partition("Instance(")[0]


def test_the_service_worker_keeps_every_file_that_the_first_page_names_by_its_hash(site):
    kept = json.loads(re.search(r"const FILES = (.*);", (site / "service-worker.js").read_text())[1])
    assert {name: hashlib.sha256((site / name).read_bytes()).hexdigest() for name in kept} == {
        name: digest for name, (digest, _) in kept.items()
    }
    manifest = json.loads((site / "manifest.webmanifest").read_text())
    named = re.findall(r'(?:href|src|data-shell)="([^"]+)"', (site / "index.html").read_text("utf-8"))
    assert len(named) > 5 and {*named, *(icon["src"] for icon in manifest["icons"])} <= set(kept)
    assert (manifest["start_url"], manifest["scope"]) == ("./", "./")


def test_each_library_has_its_licence_and_the_version_that_a_server_uses(site):
    pins = dict(re.findall(r"^([\w-]+)==(\S+) --hash", downloads.WHEELS.read_text(), re.M))
    licences = (site / "licences.txt").read_text("utf-8").lower().replace("_", "-")
    for name in (
        *pins,
        "pyodide",
        "python-constraint",
        "htmx\n",
        "idiomorph",
        "special-elite",
        "zxing-wasm",
        "xz-decompress",
    ):
        assert f"\n{name.lower()}" in f"\n{licences}", name
    del pins["numpy"]
    assert {f"{name}=={version}" for name, version in pins.items()} <= set(
        (ROOT / "requirements.txt").read_text().lower().split()
    )


def test_a_new_build_removes_the_old_one_and_nothing_else(site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "python" / "old").mkdir(parents=True)
    for name in ("python/old/program.txz", "CNAME", "../outside"):
        (folder / name).write_text("kept?")
    with (folder / "casefile-site.txt").open("a") as listed:
        listed.write("\npython/old/program.txz\n../outside")
    assert run(folder).exit_code == 0
    assert not (folder / "python" / "old").exists()
    assert (folder / "CNAME").exists() and (tmp_path / "outside").exists()
    # Only the tests' own dealer goes, so an update would download nothing else.
    before, after = (set(files_in(one)) - {"CNAME"} for one in (site, folder))
    assert [Path(name).name for name in before ^ after] == ["entry.pack.xz"]


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = run(tmp_path)
    assert result.exit_code == 1 and "holds other files" in result.output
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_checkout_that_lacks_a_library_of_the_pages_builds_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(offline, "VENDORED", (*offline.VENDORED, "vendor/absent.js"))
    result = run(tmp_path / "site")
    assert result.exit_code == 1 and "absent.js is missing" in result.output
    assert not (tmp_path / "site").exists()


def test_a_jinja_whose_code_the_phone_may_not_run_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "version", lambda name: "4.0.0")
    result = run(tmp_path / "site")
    assert result.exit_code == 1 and "needs Jinja2 3." in result.output


def test_a_download_with_another_hash_is_refused_and_not_kept(tmp_path, monkeypatch):
    registry = tmp_path.with_name("registry")
    (registry / "pyodide").mkdir(parents=True)
    (registry / "other.tgz").write_text("something else")
    listing = {"dist": {"tarball": (registry / "other.tgz").as_uri()}}
    (registry / "pyodide" / downloads.PYODIDE[1]).write_text(json.dumps(listing))
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry.as_uri())
    monkeypatch.setattr(downloads, "user_cache_path", lambda *_, **__: tmp_path)
    with pytest.raises(UserError, match=r"pyodide failed.*checksum"):
        downloads.npm_package(*downloads.PYODIDE)
    assert list(tmp_path.iterdir()) == []


def test_the_first_page_says_that_its_files_are_gone_until_one_of_them_hides_that(site):
    page = (site / "index.html").read_text("utf-8")
    said = re.search(r'<div id="gone">(.*?)</div>', page)[1]
    assert "Go online" in said and "Gå på nettet" in said
    sheets = re.findall(r'rel="stylesheet" href="([^"]+)"', page)
    assert any("#gone { display: none; }" in (site / name).read_text("utf-8") for name in sheets)
