"""Translated scripts, as Node runs them."""

import json
import shutil
import subprocess

import pytest
from babel.messages import Catalog
from rjsmin import jsmin

from upcard.locales import scripts
from upcard.locales.languages import LANGUAGES, Language
from upcard.web.assets import shipped_files

COUNTS = [1, 2, 3, 5, 11, 12, 21, 22, 100, 101, 102, 111, 1_000_000]


class Numbered(Language):
    """Each plural form is its own index."""

    def read_catalogue(self):
        catalogue = Catalog(self.locale, fuzzy=False)
        catalogue.add(("one", "many"), [str(index) for index in range(catalogue.num_plurals)])
        catalogue.add('Say "it"', "`${x}` \\ «{name}»")
        return catalogue


def test_calls_are_found_wherever_they_stand_and_nothing_else_is():
    source = """
        // t("a comment")
        const all = [t("plain"), `${t('it\\'s')}`, ...t("spread"), split("x"), a.t("y"), tn(
            "{count} one",
            "{count} many", 2)];
    """
    found = list(scripts.messages_in(jsmin(source)))
    assert found == ["plain", "it's", "spread", ("{count} one", "{count} many")]


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_browser_picks_the_form_that_gettext_does(code):
    language = Numbered(code, "")
    calls = f"""[t('Say "it"',{{name:"N",x:"X"}}),...{COUNTS}.map((n)=>tn("one","many",n))]"""
    program = (
        f'globalThis.document={{documentElement:{{lang:"{code}"}}}};'
        f"{shipped_files()['js/i18n/index.js'].body.decode()};"
        f"console.log(JSON.stringify({scripts.translate(calls, language)}))"
    )
    command = ["node", "--input-type=module"]
    said = subprocess.run(command, input=program.encode(), capture_output=True, check=True).stdout
    forms = [language.translations.ngettext("one", "many", count) for count in COUNTS]
    assert json.loads(said) == ["`$X` \\ «N»", *forms]
