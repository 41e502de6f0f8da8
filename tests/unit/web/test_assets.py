import pytest
from support.server import serve

from upcard.web.assets import Release, release


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("assets")) as server:
        yield server.client()


def release_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Release(folder)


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
    shipped = release()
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
    response = client.get(release().url("css/site.css"), headers={"accept-encoding": accepted})
    assert response.headers.get("content-encoding") == encoding
    assert response.content == release().files["css/site.css"].body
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
    headers = client.get(release().url(name)).headers
    assert headers["content-type"].partition(";")[0] == media_type
    assert "immutable" in headers["cache-control"]


@pytest.mark.parametrize(
    "path",
    [
        "/static/000000000000/js/pages/site.js",
        release().url("js/missing.js"),
        release().url("js"),
        release().url("%2e%2e/assets.py"),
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


def test_only_comments_that_fill_their_lines_are_left_out(tmp_path):
    kept = 'const url = "http://a/*b*/"; // why\n/** @type {X} */ (x).go();\n'
    (tmp_path / "a.js").write_text(f"// Title.\n/**\n * @param {{*}} x\n */\n{kept}  /* end */\n")
    assert Release(tmp_path).files["a.js"].body.decode() == kept
