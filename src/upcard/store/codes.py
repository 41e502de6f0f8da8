"""Random codes and ids in Crockford's base 32, which survives handwriting."""

import secrets

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")

ID_PATTERN = "[0-9a-z]{16}"


def random_code(length: int) -> str:
    # 32 letters divide a byte's values evenly.
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in secrets.token_bytes(length))


def read_code(typed: str) -> str:
    """A code as it was made, however it was typed."""
    return "".join(filter(str.isalnum, typed)).upper().translate(_LOOKALIKES)


def random_id() -> str:
    """Eighty bits, since the address of a contest is all that it takes to enter."""
    return random_code(16).lower()
