"""What is in the download. The computer that builds it has libraries that a laptop may lack."""

import re
import subprocess

import pytest

from tests.chesshost.processes import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.download, pytest.mark.xdist_group("download")]
# Wine has more than Windows has, such as Visual C++'s runtime, so running there proves too little.
IN_WINDOWS_10 = re.compile(
    r"(api-ms-win-[\w-]+|advapi32|bcrypt|bcryptprimitives|crypt32|gdi32|iphlpapi|kernel32|ntdll"
    r"|ole32|oleaut32|pdh|powrprof|psapi|rpcrt4|shell32|user32|version|ws2_32)\.dll"
)
IN_GLIBC = re.compile(r"(ld-linux[\w-]*|libc|libdl|libm|libpthread|librt|libutil)\.so\.\d")


def files_of(program):
    return [path for path in program.parent.rglob("*") if path.is_file()]


def test_it_brings_every_library_that_the_system_lacks(program):
    files = files_of(program)
    binaries = [program, *(f for f in files if {".so", ".dll", ".pyd"} & set(f.suffixes))]
    headers = subprocess.check_output(["objdump", "--private-headers", *binaries], text=True)
    needed = {name.lower() for name in re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", headers)}
    packed = {file.name.lower() for file in files}
    system = IN_WINDOWS_10 if program.suffix == ".exe" else IN_GLIBC
    assert any("sqlite3" in name for name in needed)
    assert [name for name in needed - packed if not system.fullmatch(name)] == []
    assert [name for name in packed if system.fullmatch(name)] == []


def test_it_has_nothing_of_the_computer_that_built_it(program):
    traces = (b"Wine builtin DLL", b"Wine placeholder DLL")
    files = files_of(program)
    assert [file for file in files if any(each in file.read_bytes() for each in traces)] == []
    assert [file for file in files if file.name == "direct_url.json"] == []  # the clone's path


def test_the_program_stands_alone_with_its_instructions(program):
    found = {path.name for path in program.parent.iterdir()}
    assert found == {program.name, "Read me.txt", "_internal"}
    [licence] = program.parent.glob("_internal/chesshost-*/licenses/LICENSE")
    assert licence.read_text() == (ROOT / "LICENSE").read_text()
