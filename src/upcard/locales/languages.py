"""The site's languages, and their catalogues, which are read straight from the `.po` files."""

from dataclasses import dataclass
from functools import cached_property
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    """In the language itself."""

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.code)

    @property
    def direction(self) -> str:
        return self.locale.text_direction

    @cached_property
    def plural_examples(self) -> dict[str, int]:
        """The least count that takes each of CLDR's plural categories."""
        counts = (1_000_000, *range(200, -1, -1))
        return {self.locale.plural_form(count): count for count in counts}

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.code}.po"

    def read_catalogue(self) -> Catalog:
        if not self.path.exists():
            return Catalog(
                self.locale, None, "# Upcard. See docs/languages.md.", "Upcard", fuzzy=False
            )
        with self.path.open("rb") as file:
            return read_po(file, abort_invalid=True)

    @cached_property
    def translations(self) -> NullTranslations:
        """A message that the catalogue lacks, or marks as fuzzy, stays English."""
        compiled = BytesIO()
        write_mo(compiled, self.read_catalogue())
        compiled.seek(0)
        return GNUTranslations(compiled)


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "English"),
        Language("es", "Español"),
        Language("pt", "Português"),
        Language("fr", "Français"),
        Language("de", "Deutsch"),
        Language("pl", "Polski"),
        Language("ru", "Русский"),
        Language("ja", "日本語"),
        Language("zh", "中文"),
        Language("ar", "العربية"),
    )
}
SOURCE = LANGUAGES["en"]
