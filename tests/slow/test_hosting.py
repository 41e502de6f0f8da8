"""The Dockerfile's commands, run without Docker, and the Caddyfile, run by Caddy."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from ipaddress import ip_network
from pathlib import Path

import pytest
import yaml
from support.caddy import behind_caddy
from support.command import started
from support.contests import following
from support.server import PATIENCE, connect

from upcard.web.settings import PREFIX, Settings

ROOT = Path(__file__).parents[2]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the image is Linux")


@pytest.mark.parametrize("subpath", ["", "/cards"])
def test_caddy_serves_the_site_over_https(tmp_path, subpath):
    with behind_caddy(tmp_path, subpath, "https") as site:
        client = site.client(follow_redirects=True)
        for path in ("", "/", "/about/", "/spider/7", "/daily", "/api/daily", "/sw.js"):
            answer = client.get(subpath + path)
            assert answer.status_code == 200, path
            assert str(answer.url).startswith(site.url + subpath)
        answer = client.put(f"{subpath}/api/me", json={"name": "Ada"}, headers={"origin": site.url})
        assert {"Secure", f"Path={subpath or '/'}"} <= set(answer.headers["set-cookie"].split("; "))
        assert client.get(f"{subpath}/api/nothing").json()["detail"]
        made = client.post(f"{subpath}/api/contests", json={"game": "golf", "deals": 1}).json()
        with following(client, f"{subpath}/api/contests/{made['id']}/events") as events:
            assert next(events)["total"] == 0
            client.post(f"{subpath}/api/contests/{made['id']}/games")
            assert next(event for event in events if event["total"])["me"]["name"] == "Ada"
        manifest = client.get(f"{subpath}/manifest.webmanifest").json()
        assert manifest["start_url"] == manifest["scope"] == f"{subpath}/"
        assert client.get(manifest["icons"][0]["src"]).content[1:4] == b"PNG"


def test_compose_sets_only_settings_that_exist():
    names = re.findall(rf"{PREFIX}(\w+):", (ROOT / "compose.yaml").read_text())
    assert names
    assert {name.lower() for name in names} <= Settings.model_fields.keys()


def test_compose_names_its_volumes_and_trusts_caddy_over_ipv6():
    compose = yaml.safe_load((ROOT / "compose.yaml").read_text())
    network = compose["networks"]["default"]
    own = ip_network(network["ipam"]["config"][0]["subnet"])
    proxies = compose["services"]["upcard"]["environment"]["UPCARD_TRUSTED_PROXIES"]
    trusted = map(ip_network, Settings(trusted_proxies=proxies).proxies)
    assert (compose["name"], network["enable_ipv6"]) == ("upcard", True)
    assert any(each.version == 6 and own.subnet_of(each) for each in trusted)


def build(image, skipped):
    """Follow the Dockerfile with `image` for its root. Returns the environment and the command."""
    text = re.sub(r"/(opt|var|usr/src)/", rf"{image}/\1/", (ROOT / "Dockerfile").read_text())
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    environment.pop("VIRTUAL_ENV", None)
    for verb, rest in re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE):
        if verb == "ENV":
            name, value = rest.split("=")
            environment[name] = value.replace("$PATH", environment["PATH"])
        elif verb == "WORKDIR":
            (folder := Path(rest)).mkdir(parents=True)
        elif verb == "COPY":
            *sources, target = rest.split()
            for source in (ROOT / name for name in sources):
                if source.is_dir():
                    caches = shutil.ignore_patterns("__pycache__")
                    shutil.copytree(source, folder / target, ignore=caches)
                else:
                    shutil.copy(source, folder / target)
        elif verb == "RUN" and not rest.startswith(skipped):
            subprocess.run(rest, shell=True, cwd=folder, env=environment, check=True)
        elif verb == "CMD":
            command = json.loads(rest)
    return environment, command


@on_linux
@pytest.mark.timeout(1800)
def test_the_dockerfiles_commands_give_a_site_that_serves(tmp_path):
    """Compiling takes minutes, so it is left out unless UPCARD_TEST_PREPARE is set."""
    compiles = "UPCARD_TEST_PREPARE" in os.environ
    environment, command = build(tmp_path, ("useradd",) if compiles else ("useradd", "upcard prep"))
    shutil.rmtree(tmp_path / "usr")
    kernels = sorted(tmp_path.rglob("*.nbc"))
    environment |= {"UPCARD_HOST": "127.0.0.1", "UPCARD_PORT": "0", "UPCARD_COACH_WARM_UP": "off"}
    with started(command=command, env=environment) as process:
        with connect(re.search(r"http://\S+", process.stdout.readline())[0]) as client:
            assert client.get("/healthz").json()["database"] == "up"
            assert client.get("/spider?lang=de").status_code == 200
            if compiles:
                for game in ("tripeaks", "spider-2", "klondike-3", "yukon"):
                    assert client.post("/api/advice", json={"game": game, "number": 1}).is_success
                assert sorted(tmp_path.rglob("*.nbc")) == kernels != []
        process.terminate()
        assert process.wait(PATIENCE) in (0, -signal.SIGTERM)
    assert (tmp_path / "var/lib/upcard/upcard.db").exists()


@on_linux
def test_on_windows_run_py_lets_the_server_finish_after_ctrl_c():
    """A terminal signals the whole group, here as on Windows."""
    server = """if True:
        import time
        try:
            print(flush=True)
            time.sleep(60)
        except KeyboardInterrupt:
            time.sleep(1)
            exit(7)"""
    waiting = f"runpy.run_path('run.py')['wait_for']([sys.executable, '-c', {server!r}])"
    launcher = f"import runpy, sys; sys.exit({waiting})"
    with started("-c", launcher, command=[sys.executable], cwd=ROOT, start_new_session=True) as run:
        run.stdout.readline()
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait(PATIENCE) == 7
