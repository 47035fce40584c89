"""Plug-ins for a home folder's ``plugins``, as wheels."""

import tomllib
import zipfile
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"


def wheel(home, name, files, points, version="1.0"):
    """``points`` has a ``{name: path}`` for each group of entry points."""
    path, info = (
        home / "plugins" / f"{name}-{version}-py3-none-any.whl",
        f"{name}-{version}.dist-info",
    )
    listed = "".join(
        f"[{group}]\n" + "".join(f"{key} = {value}\n" for key, value in offered.items())
        for group, offered in points.items()
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{info}/METADATA", f"Name: {name}\nVersion: {version}\n")
        archive.writestr(f"{info}/entry_points.txt", listed)
        for place, text in files.items():
            archive.writestr(place, text)
    return path


def example_wheel(home, example, version="1.0", edit=lambda place, text: text):
    folder = EXAMPLES / example
    points = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["entry-points"]
    sources = {p.relative_to(folder).as_posix(): p.read_text() for p in folder.rglob("*.py")}
    files = {place: edit(place, text) for place, text in sources.items()}
    return wheel(home, f"qtgames_{example}", files, points, version)


def broken_wheel(home, source="import absent"):
    return wheel(home, "bad", {"bad.py": source}, {"qtgames.games": {"bad": "bad:ENTRY"}})
