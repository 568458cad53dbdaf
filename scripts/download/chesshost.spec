"""PyInstaller's recipe. What goes in is read from the installed packages' own lists of files."""

import re
import sys
from importlib import metadata
from importlib.machinery import all_suffixes
from pathlib import Path

from packaging.requirements import Requirement

from chesshost import settings

own = metadata.distribution("chesshost")
contrib = "|".join(re.findall(r"django\.contrib\.(\w+)", Path(settings.__file__).read_text("utf-8")))
languages = "|".join(code.partition("-")[0] for code, _ in settings.LANGUAGES)
# Windows is slow to unpack thousands of small files, so libraries leave these behind.
UNUSED = re.compile(
    rf"^django/contrib/(?!({contrib})/|__init__)"
    rf"|^babel/locale-data/(?!({languages}|root)[._]|LICENSE)"
    r"|(^|/)(tests?|fuzzing)/|\.(po|pyi|c|h)$"
)
# Files beside site-packages, caches, and the note of where this clone is.
NEVER = re.compile(r"^\.\./|__pycache__|/direct_url\.json$")


def with_dependencies(distribution, found):
    found[distribution.name] = distribution
    for requirement in map(Requirement, distribution.requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            dependency = metadata.distribution(requirement.name)
            if dependency.name not in found:
                with_dependencies(dependency, found)
    return found


def module_name(file):
    stem, dot, suffix = file.name.partition(".")
    if dot + suffix in all_suffixes() and not any("." in part for part in file.parent.parts):
        return ".".join((*file.parent.parts, stem)).removesuffix(".__init__")
    return None


modules, files = [], []
for distribution in with_dependencies(own, {}).values():
    for file in distribution.files:
        if NEVER.search(str(file)) or (distribution is not own and UNUSED.search(str(file))):
            continue
        if module := module_name(file):
            modules.append(module)
        # Our own source goes in too: its fingerprint names the build, and workers run from it.
        if not module or distribution is own:
            files.append((str(file.locate()), str(file.parent)))

analysis = Analysis(
    [str(own.locate_file("chesshost/launcher/__main__.py"))],
    hiddenimports=modules,
    datas=files,
    hookspath=[str(Path(SPECPATH, "hooks"))],
    excludes=["tkinter", "readline", "setuptools", "pkg_resources", "pip", "PyInstaller"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="ChessHost",
    icon=str(Path(SPECPATH, "icon.png")) if sys.platform == "win32" else None,
    upx=False,  # Virus scanners distrust what it has packed.
)
# PyInstaller adds whole metadata folders by itself.
data = [entry for entry in analysis.datas if not NEVER.search(Path(entry[0]).as_posix())]
COLLECT(program, analysis.binaries, data, name="ChessHost", upx=False)
