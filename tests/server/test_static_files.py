import json
import re
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage

from frontend.modules import STATIC
from server.static_files import collect_if_changed


@pytest.fixture
def source(settings, tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    settings.STATICFILES_DIRS = [source]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / "collected"
    settings.STORAGES = {"staticfiles": {"BACKEND": "server.static_files.Storage"}}
    return source


def collected(name):
    with staticfiles_storage.open(staticfiles_storage.stored_name(name)) as file:
        return file.read().decode()


@pytest.mark.parametrize(
    "statement",
    [
        'import { a } from "./a.js";',
        'import {\n  a,\n  b as c, // from\n} from "./a.js";',
        'import a, * as all from "./a.js";',
        'import "./a.js";',
        'export { a } from "./a.js";',
        'export * from "./a.js";',
        'if (wanted) loaded = await import("./a.js");',
    ],
)
def test_imports_name_the_hashed_file(source, statement):
    (source / "a.js").write_text("export const a = 1;")
    (source / "b.js").write_text(statement)
    collect_if_changed()
    assert re.findall(r'"\./(.*?)"', collected("b.js")) == [staticfiles_storage.stored_name("a.js")]


def test_type_imports_may_form_a_cycle(source):
    types = '/** @import { B } from "./b.js"; */\n/** @type {import("./b.js").B} */\nlet b;'
    (source / "a.js").write_text(types)
    (source / "b.js").write_text('import "./a.js";')
    collect_if_changed()
    assert collected("a.js") == "let b;"


def test_a_change_reaches_the_top_of_a_long_chain_of_imports(source):
    for depth in range(12):
        (source / f"{depth}.js").write_text(f'import "./{depth + 1}.js";')
    for text in ("old();", "renewed();"):
        (source / "12.js").write_text(text)
        collect_if_changed()
        content = collected("0.js")
        while imported := re.search(r'"\./(.*)"', content):
            content = (source.parent / "collected" / imported[1]).read_text()
        assert content == text


def test_a_collected_script_is_minified_and_its_source_is_not(source):
    text = "// Why.\nlet a = `${b}  //  å`;\n"
    (source / "a.js").write_text(text)
    collect_if_changed()
    assert collected("a.js") == "let a=`${b}  //  å`;"
    assert (source / "a.js").read_text() == text


def test_a_selector_inside_a_container_query_keeps_its_meaning(source):
    (source / "a.css").write_text("@container (width > 0) { .a :not(b) { top: 0 } }")
    collect_if_changed()
    assert ".a :not(b)" in collected("a.css")


def test_minifying_changes_the_syntax_tree_of_no_script(source, settings):
    """The minifier does not parse, and would spoil a template literal inside another."""
    settings.STATICFILES_DIRS = [STATIC]
    collect_if_changed()
    names = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js")]
    scripts = {name: [(STATIC / name).read_text(), collected(name)] for name in names}
    scripts["spoiled"] = ["`${`a b`}`", "`${`ab`}`"]
    comparison = subprocess.run(
        ["node", Path(__file__).parent / "changed_scripts.js"],
        input=json.dumps(scripts),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    assert json.loads(comparison.stdout) == ["spoiled"]
