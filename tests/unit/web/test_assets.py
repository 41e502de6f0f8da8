import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.pseudo import PSEUDO

from upcard.locales.languages import SOURCE
from upcard.web.assets import FOLDER, Release, read_files, release


def release_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Release(read_files(folder))


def test_a_release_is_named_by_its_files_alone(tmp_path):
    def name(place, files):
        return release_of(tmp_path / place, files).name

    first = name("first", {"a.js": "1", "b.css": "2"})
    assert name("same", {"b.css": "2", "a.js": "1", "a.js~": "an editor's copy"}) == first
    assert name("edited", {"a.js": "1", "b.css": "3"}) != first
    assert name("renamed", {"a.js": "1", "c.css": "2"}) != first
    assert name("shifted", {"a.js": "12", "b.css": ""}) != first


def test_static_imports_are_followed_and_lazy_ones_are_not(tmp_path):
    main = """\
/** @import { Type } from "./types.js" */
import { one,
  two as $two } from "./lib/a.js";
import * as all from './b.js';
import "./effect.js";
// import "./commented.js";
export const later = () => import("./lazy.js");
export { three } from "./again.js";
"""
    files = {"js/main.js": main, "js/lib/a.js": 'import x from "../main.js";\nimport "../deep.js";'}
    assert release_of(tmp_path, files).imports("js/main.js") == [
        "js/lib/a.js",
        "js/b.js",
        "js/effect.js",
        "js/again.js",
        "js/deep.js",
    ]


def test_every_module_imports_files_that_ship():
    shipped = release(SOURCE)
    for module in (name for name in shipped.files if name.endswith(".js")):
        assert set(shipped.imports(module)) <= shipped.files.keys(), module


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate, br, zstd", "br"),
        ("gzip, deflate", "gzip"),
        ("br;q=0, GZIP; q=0.5", "gzip"),
        ("identity", None),
    ],
)
def test_a_file_is_compressed_as_the_client_allows(client, accepted, encoding):
    response = client.get(
        release(SOURCE).url("css/site.css"), headers={"accept-encoding": accepted}
    )
    assert response.headers.get("content-encoding") == encoding
    assert response.content == release(SOURCE).files["css/site.css"].body
    assert "Accept-Encoding" in response.headers["vary"]


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("js/pages/site.js", "text/javascript"),
        ("deck.svg", "image/svg+xml"),
        ("icons/app-192.png", "image/png"),
    ],
)
def test_a_file_has_its_type_and_is_kept_for_ever(client, name, media_type):
    headers = client.get(release(SOURCE).url(name)).headers
    assert headers["content-type"].partition(";")[0] == media_type
    assert "immutable" in headers["cache-control"]


@pytest.mark.parametrize(
    "path",
    [
        "/static/000000000000/js/pages/site.js",
        release(SOURCE).url("js/missing.js"),
        release(SOURCE).url("js"),
        release(SOURCE).url("%2e%2e/assets.py"),
    ],
)
def test_nothing_outside_the_release_is_served_or_remembered(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert response.headers["cache-control"] == "no-store"


def test_the_manifest_names_icons_of_the_sizes_that_it_states(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        png = client.get(icon["src"]).content
        assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]


def test_a_stylesheet_is_served_with_its_imports_in_place(tmp_path):
    files = {"a.css": '/* Both. */\n@import "b.css";\na { top: 0 }', "b.css": "b { top: 1px }"}
    assert release_of(tmp_path, files).files["a.css"].body == b"b{top:1px}a{top:0}"


def test_no_stylesheet_gives_text_decoration_more_than_webkit_takes():
    for path in FOLDER.rglob("*.css"):
        assert not re.findall(r"text-decoration:\s*[^\s;]+\s+[^\s;]", path.read_text()), path.name


def changed_by_serving(sources, served, *options):
    """The scripts whose syntax tree, as a real parser reads it, is not that of their source."""
    repository = Path(__file__).parents[3]
    if not shutil.which("node") or not (repository / "node_modules/acorn").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Node.js and `npm ci`")
    pairs = {
        name: [(sources / name).read_text("utf-8"), file.body.decode()]
        for name, file in served.files.items()
        if name.endswith(".js") and (sources / name).exists()
    }
    assert pairs
    command = ["node", repository / "tests/support/same-syntax.js", *options]
    run = subprocess.run(command, input=json.dumps(pairs).encode(), capture_output=True, check=True)
    return json.loads(run.stdout)


def test_the_minifier_changes_no_script():
    assert changed_by_serving(FOLDER, release(SOURCE)) == []


def test_translation_changes_nothing_in_a_script_but_its_messages():
    assert changed_by_serving(FOLDER, release(PSEUDO), "--but-messages") == []


def test_a_script_that_the_minifier_would_corrupt_is_noticed(tmp_path):
    files = {
        "plain.js": "const a = `b // c\n// d`; // e",
        "nested.js": "const a = `${b ? `c  d` : `/* e */`}`;",
    }
    assert changed_by_serving(tmp_path, release_of(tmp_path, files)) == ["nested.js"]
