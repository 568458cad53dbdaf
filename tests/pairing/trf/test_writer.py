from pathlib import Path

import pytest

from pairing.trf import read_trf, write_trf

FILES = sorted(Path(__file__).with_name("files").glob("*.trf"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_file_comes_back_as_it_went_out(path):
    report = read_trf(path.read_bytes())
    written = write_trf(report)
    assert read_trf(written) == report
    assert write_trf(read_trf(written)) == written
