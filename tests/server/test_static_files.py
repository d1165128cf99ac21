import re

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage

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
    assert collected("b.js") == statement.replace("a.js", staticfiles_storage.stored_name("a.js"))


def test_type_imports_may_form_a_cycle(source):
    types = '/** @import { B } from "./b.js"; */\n/** @type {import("./b.js").B} */\nlet b;'
    (source / "a.js").write_text(types)
    (source / "b.js").write_text('import "./a.js";')
    collect_if_changed()
    assert collected("a.js") == types


def test_a_change_reaches_the_top_of_a_long_chain_of_imports(source):
    for depth in range(12):
        (source / f"{depth}.js").write_text(f'import "./{depth + 1}.js";')
    for text in ("// old", "// new"):
        (source / "12.js").write_text(text)
        collect_if_changed()
        content = collected("0.js")
        while imported := re.search(r'"\./(.*)"', content):
            content = (source.parent / "collected" / imported[1]).read_text()
        assert content == text
