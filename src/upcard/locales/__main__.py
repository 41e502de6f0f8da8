"""`python -m upcard.locales [CODE...]`: bring catalogues into line with the source."""

import sys

from upcard.locales import checks, extraction
from upcard.locales.languages import LANGUAGES, SOURCE


def main(codes: list[str]) -> None:
    translated = [code for code in LANGUAGES if code != SOURCE.code]
    if not set(codes) <= set(translated):
        sys.exit(f"The languages are {' '.join(translated)}. Add a new one to languages.py first.")
    source = extraction.extract()
    for language in (LANGUAGES[code] for code in codes or translated):
        catalogue = extraction.updated(language, source)
        extraction.save(language, catalogue)
        found = sorted(checks.problems(catalogue, source))
        print(f"{language.path}: {len(source)} messages, {len(found)} to mend")
        for problem in found[:10]:
            print(f"  {problem}")


if __name__ == "__main__":
    main(sys.argv[1:])
