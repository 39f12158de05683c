"""The README's install for any laptop, where there is a conda of some kind to run it."""

import io
import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.running import POSTGRES, ROOT, Visitor

CONDA = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
NATIVE = ("libpango", "libharfbuzz", "libfontconfig", "libgobject")


@pytest.mark.checkout
@pytest.mark.skipif(not CONDA or bool(POSTGRES), reason="needs conda, and no database server")
def test_the_environment_serves_a_pdf_made_by_its_own_pango(site, tmp_path):
    prefix = tmp_path / "environment"
    install = [CONDA, "env", "create", "-f", "environment.yml", "--yes", "--prefix", prefix]
    done = subprocess.run(install, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    site.command = [prefix / "bin" / "rollwright"]
    me = Visitor(site.start())
    sheet = me.import_sheet(b'{"game": "scifi", "kind": "vehicle", "name": "Tern", "length": 50}')
    pdf = PdfReader(io.BytesIO(me.download(f"{sheet}sheet.pdf").body))
    assert "TERN" in pdf.pages[0].extract_text().upper()

    (worker,) = site.pdf_workers()
    loaded = {Path(each.path) for each in worker.memory_maps()}
    native = [path for path in loaded if path.name.startswith(NATIVE) and ".libs" not in str(path)]
    assert {path.parent for path in native} == {prefix / "lib"}
    assert any("subset" in path.name for path in native)
    site.stop()
    shutil.rmtree(prefix)  # pytest would keep it, and it is large
