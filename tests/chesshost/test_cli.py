import pytest

from tests.chesshost.processes import SERVE, Site


def test_the_command_alone_lists_ours_and_touches_nothing(site):
    listed = [line.split()[0] for line in site.run().splitlines() if line.startswith("  ")]
    assert " ".join(listed) == "serve demo import links export players ratings backup restore"
    assert not site.folder.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sevre"], "There is no command 'sevre'"),
        ([*SERVE, "--port", "70000"], "--port: must be a number from 0 to 65535"),
        ([*SERVE, "--workers", "0"], "--workers: must be a number from 1"),
        (["backup"], "required: FILE"),
        (["restore", "missing.sqlite3"], "missing.sqlite3: No such file"),
    ],
)
def test_bad_input_gets_one_line(site, arguments, cause):
    assert cause in site.refusal(*arguments)


def test_an_unusable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Set CHESSHOST_DATA" in Site(tmp_path / "file").refusal(*SERVE)
