"""Standings as CSV, in which a name stays text whatever a spreadsheet would make of it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from fastapi import Response

_NOT_TEXT = re.compile(
    # Formulas, numbers and dates; truth values; and where a semicolon parts cells, what follows it.
    r"^(?=[\W\d]|(?:true|false)$)|(?<=;)(?=[\s\"]*[-+=@＋－＝＠])",  # noqa: RUF001
    re.IGNORECASE,
)
CSV: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/csv": {}}}},
}
"""How a route says that it answers with one."""


def spreadsheet(name: str, columns: Sequence[str], rows: Iterable[object]) -> Response:
    """Each column is an attribute of the rows."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows([_cell(getattr(row, column)) for column in columns] for row in rows)
    headers = {"content-disposition": f'attachment; filename="{name}.csv"'}
    # Without the byte order mark, Excel reads UTF-8 as the machine's old code page.
    return Response(text.getvalue().encode("utf-8-sig"), 200, headers, "text/csv")


def _cell(value: object) -> object:
    return _NOT_TEXT.sub("'", value) if isinstance(value, str) else value
