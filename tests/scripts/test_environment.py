"""What `run.py` and `test.py` install, and when. No package is really installed here."""

import ast
import importlib
import os
import runpy
import ssl
import sys
from contextlib import nullcontext
from subprocess import CompletedProcess
from types import SimpleNamespace

import pytest
import truststore
from click.testing import CliRunner
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from assistant.run.commands import main
from tests.support.server import ROOT


@pytest.fixture
def scripts(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


@pytest.fixture
def environment(scripts, tmp_path, monkeypatch):
    """The module, pointed at a small project. `commands` lists what it ran, and `status` is their result."""
    module = scripts("environment")
    for name, text in [("pyproject.toml", ""), ("main.txt", "flask"), ("dev.txt", "-r main.txt\npytest")]:
        (tmp_path / name).write_text(text)
    (tmp_path / "static" / "vendor").mkdir(parents=True)

    def run(*command):
        module.commands.append(command[2] if command[2] == "venv" else command[-1])
        module.VENV.mkdir(exist_ok=True)
        return module.status

    changes = {"ROOT": tmp_path, "VENV": tmp_path / ".venv", "run": run, "commands": [], "status": 0}
    for name, value in {**changes, "succeeds": lambda *_: module.VENV.exists()}.items():
        monkeypatch.setattr(module, name, value, raising=False)
    return module


def test_only_the_first_start_needs_the_internet(environment):
    for _ in range(3):
        environment.prepare("main.txt")
    assert environment.commands == ["venv", "main.txt"]


def test_testing_and_running_share_one_installation(environment):
    for name in ("dev.txt", "main.txt", "dev.txt"):
        environment.prepare(name)
    assert environment.commands == ["venv", "dev.txt"]


@pytest.mark.parametrize("changed", ["pyproject.toml", "main.txt", "dev.txt"])
def test_changed_requirements_are_installed(environment, changed):
    environment.prepare("dev.txt")
    with (environment.ROOT / changed).open("a") as file:
        file.write("\nmore")
    environment.prepare("dev.txt")
    assert environment.commands == ["venv", "dev.txt", "dev.txt"]


def test_missing_browser_libraries_are_fetched_again(environment):
    environment.prepare("main.txt")
    (environment.ROOT / "static" / "vendor").rmdir()
    environment.prepare("main.txt")
    assert environment.commands == ["venv", "main.txt", "main.txt"]


def test_a_failed_installation_is_tried_again(environment):
    environment.VENV.mkdir()
    environment.status = 1
    with pytest.raises(SystemExit, match="installation failed"):
        environment.prepare("main.txt")
    environment.status = 0
    environment.prepare("main.txt")
    assert environment.commands == ["main.txt", "main.txt"]


def test_an_old_python_is_told_so(environment, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        environment.prepare("main.txt")
    assert environment.commands == []


@pytest.mark.parametrize("name", ["run", "test", "environment", "tools"])
def test_an_old_python_can_read_the_scripts(name):
    assert ast.parse((ROOT / "scripts" / f"{name}.py").read_text("utf-8"), feature_version=(3, 6)).body


@pytest.mark.parametrize(
    ("tool", "setting"), [("chromium", "CASEFILE_CHROMIUM"), ("caddy", "CASEFILE_CADDY")]
)
def test_a_tool_that_cannot_be_had_stops_the_tests(scripts, monkeypatch, tool, setting):
    tools = scripts("tools")
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setattr(tools, "run", lambda *_: 1)
    monkeypatch.setattr(tools, "succeeds", lambda *_: False)
    with pytest.raises(SystemExit, match=setting):
        getattr(tools, tool)()


@pytest.fixture
def bare_machine(scripts, monkeypatch):
    """Gives the tools, and the programs on the machine."""
    programs = set()
    monkeypatch.setattr("shutil.which", lambda name: name if name in programs else None)
    return scripts("tools"), programs


def test_debian_gets_the_other_browsers_that_it_lacks(bare_machine, monkeypatch):
    tools, programs = bare_machine
    programs.add("Xvfb")
    offered = {"firefox-esr": "firefox-esr", "webkit2gtk-driver": "WebKitWebDriver"}
    monkeypatch.setattr(tools, "_is_debian", lambda: True)
    monkeypatch.setattr(tools, "_install_system_package", lambda name: programs.add(offered.pop(name)))
    assert (tools.other_browsers(), offered) == ([], {})


def test_missing_browsers_stop_the_tests_on_debian_and_are_named_elsewhere(bare_machine, monkeypatch):
    tools, _ = bare_machine
    monkeypatch.setattr(tools, "_install_system_package", lambda name: False)
    monkeypatch.setattr(tools, "_is_debian", lambda: False)
    assert tools.other_browsers() == ["firefox-esr", "WebKitWebDriver", "Xvfb"]
    monkeypatch.setattr(tools, "_is_debian", lambda: True)
    with pytest.raises(SystemExit, match="apt install firefox-esr webkit2gtk-driver xvfb"):
        tools.other_browsers()


@pytest.mark.parametrize(("python", "numpy"), [("3.11", "==2.4.6"), ("3.12", "==2.6.0"), ("3.15", "==2.6.0")])
def test_each_python_gets_one_numpy_that_has_a_wheel_for_it(python, numpy):
    pins = [
        Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines() if "numpy" in line
    ]
    assert [str(pin.specifier) for pin in pins if pin.marker.evaluate({"python_version": python})] == [numpy]


@pytest.mark.parametrize("fetcher", ["the installation", "the site"])
def test_fetches_trust_the_systems_certificates(fetcher, monkeypatch, tmp_path):
    used = []

    def fetch(*_, **__):
        used.append(type(ssl.create_default_context()))

    monkeypatch.setattr("hatch_npm_vendor.plugin.install_packages", fetch)
    monkeypatch.setattr("assistant.run.commands.site.build", fetch)
    truststore.extract_from_ssl()
    try:
        if fetcher == "the site":
            CliRunner().invoke(main, ["site", str(tmp_path)])
        else:
            list(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), hooks_only=True))
    finally:
        truststore.extract_from_ssl()
    assert used == [truststore.SSLContext]


@pytest.mark.parametrize("failing", ["pytest", "mypy", "ruff check .", None])
def test_the_test_command_fails_with_any_of_its_checks(scripts, monkeypatch, capfd, failing):
    command = runpy.run_path(str(ROOT / "scripts" / "test.py"))["main"]
    tools = SimpleNamespace(chromium=str, caddy=str, other_browsers=list)
    command.__globals__.update(
        tools=tools,
        make=lambda: None,
        prepare=lambda requirements: None,
        run=lambda *words: int(words[2] == failing),
        quietly=lambda check: CompletedProcess(check, int(check == failing), f"{check} spoke".encode()),
    )
    monkeypatch.setattr(os, "environ", {"PYTHONDONTWRITEBYTECODE": "1"})
    with pytest.raises(SystemExit, match=f"Failed: {failing}$") if failing else nullcontext():
        command()
    assert "mypy spoke" in capfd.readouterr().out
    assert "PYTHONDONTWRITEBYTECODE" not in os.environ
