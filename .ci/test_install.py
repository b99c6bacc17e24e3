"""Fabula as users install it: from a wheel, into a clean environment outside the checkout.

`make wheel` runs this. It is apart from `tests/` because it downloads the dependencies.
"""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise SystemExit(f"tried the network: {arguments}")
sys.addaudithook(refuse)
"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def packages(wheel, tmp_path_factory):
    """The environment's site-packages, in which Fabula cannot write or reach the network."""
    environment = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    pip("--python", environment, "install", "--no-compile", wheel)
    packages = next(environment.glob("lib/python*/site-packages"))
    (packages / "no_network.py").write_text(NO_NETWORK)
    (packages / "no_network.pth").write_text("import no_network")
    for module in list(packages.glob("fabula/**/__init__.py")):
        (module.parent / "__pycache__").touch()  # unlike a mode, a file in the way also stops root
    return packages


@pytest.fixture(scope="module")
def fabula(packages, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")

    def run(*arguments):
        command = [packages.parents[2] / "bin" / "fabula", *arguments]
        variables = {"HOME": str(home), "PATH": os.defpath}
        return subprocess.run(command, cwd=home, env=variables, capture_output=True, text=True)

    return run


def test_the_wheel_is_small_and_whole(wheel):
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT / "src", text=True).split()
    assert wheel.stat().st_size < 50e6
    assert {"fabula/py.typed", *tracked} <= set(zipfile.ZipFile(wheel).namelist())


def test_the_main_job_runs_offline_from_a_read_only_package(fabula, packages):
    before, examples = set(packages.glob("fabula/**/*")), packages / "fabula_examples"
    script = examples / "screenplays" / "the-salt-house.fountain"
    assert fabula("library", "add", examples / "synopses").returncode == 0
    assert "The Salt House" in fabula("analyze", script, "--format", "html").stdout

    again = fabula("analyze", script, "--format", "json")
    assert again.stderr == ""  # the kernels were cached elsewhere
    assert {"tags", "emotions", "characters", "similar"} <= json.loads(again.stdout).keys()
    assert set(packages.glob("fabula/**/*")) == before


def test_the_server_needs_no_extra(packages):
    python = packages.parents[2] / "bin" / "python"
    code = "from fabula.web.app import create_app; print(len(create_app().routes))"
    assert int(subprocess.check_output([python, "-c", code], cwd=packages))


@pytest.mark.parametrize(
    ("extra", "command", "options"),
    [
        ("train", "train", ["-o", "model", "--epochs", "2"]),
        ("cluster", "tag", ["--scheduler", "127.0.0.1:0"]),
    ],
)
def test_a_missing_extra_is_named_with_its_command(fabula, packages, extra, command, options):
    done = fabula(command, packages / "fabula_examples" / "tagged.csv", *options)
    assert done.returncode == 1
    assert f"pip install 'fabula[{extra}]'" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
