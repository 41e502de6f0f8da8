"""The lessons as a module for the browser. `js/stats/syllabus.d.ts` gives its types."""

from upcard.locales.languages import Language
from upcard.locales.scripts import as_literal
from upcard.practice.lessons import LESSONS, taught

NAME = "js/stats/syllabus.js"


def module(language: Language) -> str:
    lessons = [
        {
            "code": lesson.code,
            "games": [game.name for game in lesson.games(family)],
            "title": lesson.title.render(language.translations),
            "text": lesson.text.render(language.translations),
            "habits": [lesson.code, *lesson.habits.split()],
        }
        for family in LESSONS
        for lesson, _ in taught(family)
    ]
    return f"export default {as_literal(lessons)};\n"
