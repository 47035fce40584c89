# The PyInstaller recipe for Linux, Windows and macOS. Run it through build_app.py.
# ruff: noqa: F821 (PyInstaller supplies Analysis, EXE and the rest)

import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

import contents
from app_icon import draw_icon
from installer import four_numbers
from notices import notices
from PyInstaller.utils.hooks import collect_data_files

from qtgames import __version__

APP_ID = "org.qtgames.qtgames"
WORK = Path(workpath)

found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    pathex=[str(contents.ROOT)],  # PyInstaller cannot see an editable install.
    datas=[file for name in contents.PACKAGES_WITH_DATA for file in collect_data_files(name)],
    hiddenimports=[*contents.own_modules(), *contents.UNSEEN_MODULES, *contents.PLUGIN_MODULES],
    excludes=[*contents.UNUSED_MODULES, "qtgames.resources"],
)
files = contents.trimmed([*found.binaries, *found.datas])
licences = notices(source for _place, source, _kind in [*found.pure, *files])
written = contents.metadata() | {
    f"qtgames/resources/licences/{name}.txt": text for name, text in licences.items()
}
for place, text in written.items():
    path = WORK / "written" / place
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    files.append((str(Path(place)), str(path), "DATA"))
files += contents.resources()

# Start-up hooks run before every command and every worker. Qt's would load Qt in all of them, and
# set variables that mislead a browser made with Qt. Only Linux is known to do without it.
hooks = () if sys.platform.startswith("linux") else ("pyi_rth_pyside6",)
modules = PYZ(found.pure)


def program(name, **more):
    is_engine = name == contents.ENGINE
    wanted = ("launch",) if is_engine else ("launch", *hooks)
    scripts = [script for script in found.scripts if script[0] in wanted]
    own = PYZ(contents.for_the_engine(found.pure)) if is_engine else modules
    return EXE(own, scripts, exclude_binaries=True, name=name, upx=False, **more)


def windows_program(name, **more):
    """The firewall's question, "Open with" and the Task Manager show its description."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = four_numbers(__version__)
    words = {"FileDescription": name, "ProductName": "qtgames", "ProductVersion": __version__}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    version = info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english]
    )
    return program(name, icon=str(draw_icon(WORK / "qtgames.ico", 256)), version=version, **more)


def document(name, suffix, identifier, rank, parent="public.plain-text"):
    """A macOS file type, and the claim to open it."""
    kind = {
        "UTTypeIdentifier": identifier,
        "UTTypeDescription": name,
        "UTTypeConformsTo": [parent],
        "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
    }
    claim = {
        "CFBundleTypeName": name,
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": rank,
        "LSItemContentTypes": [identifier],
    }
    return kind, claim


if sys.platform == "win32":
    windowed = windows_program("qtgames", console=False)
    console = windows_program("qtgames-cli", console=True)
    engine = windows_program(contents.ENGINE, console=True)
    COLLECT(windowed, console, engine, files, name="qtgames", upx=False)
elif sys.platform == "darwin":
    kinds, claims = zip(
        document("qtgames saved game", "qtgame", f"{APP_ID}.game", "Owner", "public.json"),
        document("Scrabble record", "gcg", f"{APP_ID}.gcg", "Alternate"),
        document("Gomoku record", "psq", f"{APP_ID}.psq", "Alternate"),
        strict=True,
    )
    # A program and not a link, so that it is signed with the rest. One that asked for a console
    # would keep the whole app out of the Dock.
    engine = program(contents.ENGINE, console=False)
    BUNDLE(
        COLLECT(program("qtgames", console=False), engine, files, name="qtgames", upx=False),
        name="qtgames.app",
        icon=str(draw_icon(WORK / "qtgames.icns", 1024)),
        bundle_identifier=APP_ID,
        version=__version__,
        info_plist={
            "CFBundleExecutable": "qtgames",
            "NSLocalNetworkUsageDescription": (
                "qtgames looks for games on your network, and plays them with the people there."
            ),
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.board-games",
            "CFBundleDocumentTypes": list(claims),
            "UTExportedTypeDeclarations": list(kinds[:1]),
            "UTImportedTypeDeclarations": list(kinds[1:]),
        },
    )
else:
    COLLECT(program("qtgames"), files, name="qtgames", upx=False)
