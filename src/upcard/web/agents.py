"""What to call a device, by its `User-Agent`. Only names from these lists are ever stored."""

# Each claims to be those after it too.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "CriOS/": "Chrome",
    "Chrome/": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def device_name(agent: str) -> str | None:
    parts = (
        next((name for mark, name in names.items() if mark in agent), None)
        for names in (_SYSTEMS, _BROWSERS)
    )
    return " · ".join(filter(None, parts)) or None
