"""No import runs in a circle. import-linter holds the packages in layers; this looks at modules."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import upcard

SCRIPTS = Path(upcard.__file__).with_name("client") / "js"


def test_python_modules_import_in_no_circle():
    graph = grimp.build_graph("upcard", exclude_type_checking_imports=True, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100


def test_scripts_import_in_no_circle():
    pattern = re.compile(r'^(?:import|export|}).*?"(\.[^"]+\.js)";$', re.MULTILINE)
    imports = {
        path: {(path.parent / name).resolve() for name in pattern.findall(path.read_text("utf-8"))}
        for path in SCRIPTS.resolve().rglob("*.js")
    }
    assert sum(map(len, imports.values())) > len(imports)
    TopologicalSorter(imports).prepare()
