# PyInstaller's recipe, for Linux and Windows alike. scripts/bundle runs it.

import sys
from pathlib import Path

from ttf_opensans import OPENSANS_BOLD

sys.path.insert(0, str(Path(SPECPATH).parents[1]))

from retrogames import __version__
from retrogames.core.game import COLLECTION
from retrogames.desktop import WINDOWED_PROGRAM
from scripts.bundling import contents, licences

found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(contents.ROOT)],
    hiddenimports=contents.modules(),
    binaries=[(str(contents.kernel_library(sys.platform)), "retrogames/kernel")],
    datas=[*contents.data_files(), (str(OPENSANS_BOLD.path), "ttf_opensans/ttf")],
    excludes=contents.UNUSED_MODULES,
)
binaries = [each for each in found.binaries if not contents.is_left_to_the_desktop(each[0])]
archive = PYZ(found.pure)


def program(name, **options):
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


def windows_program(name, console):
    """With the icon, and the title that Explorer and the Task Manager show."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    facts = {
        "FileDescription": COLLECTION.title,
        "ProductName": COLLECTION.title,
        "ProductVersion": __version__,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    english_in_unicode = info.VarStruct("Translation", [0x409, 1200])
    version = info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([english_in_unicode])],
    )
    return program(name, console=console, icon=str(COLLECTION.icon()), version=version)


if sys.platform == "win32":
    windowed = Path(WINDOWED_PROGRAM).stem
    programs = [windows_program(windowed, console=False), windows_program("retrogames", True)]
else:
    programs = [program("retrogames")]
COLLECT(*programs, binaries, found.datas, name="retrogames", upx=False)

sources = [
    source
    for _, source, kind in (*found.pure, *found.scripts, *binaries, *found.datas)
    if kind != "SYMLINK" and Path(source).name not in ("-", "start.py", "base_library.zip")
]
if sys.platform == "linux":  # the modules are packed, where pack.py cannot look into them
    contents.refuse_local_paths(Path(source) for _, source, _ in found.pure)
licences.write(sources, Path(DISTPATH, "retrogames", "licences"))
