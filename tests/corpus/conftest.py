import gzip
import json
import subprocess
import sys

import pytest

# Only a guard against a hang: nothing here is timed.
PATIENCE = 300
SENTENCES = ["Emma thanked her brother.", "Mr. Lee said he ran.", "It rained.", "Wei met Noah and Olga."]


@pytest.fixture
def flipper(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and gives its standard error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "flipper", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
        assert result.returncode == status, result.stderr
        return result.stderr

    return run


@pytest.fixture
def write_rows(tmp_path):
    def write(name, count):
        # The padding makes many batches of few rows.
        rows = ({"n": n, "text": f"{SENTENCES[n % 4]} {name}", "pad": "x" * 500} for n in range(count))
        data = "".join(json.dumps(row) + "\n" for row in rows).encode()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return path

    return write


@pytest.fixture
def files_in(tmp_path):
    def files_in(folder):
        paths = (tmp_path / folder).rglob("*")
        return {
            path.relative_to(tmp_path / folder).as_posix(): path.read_bytes()
            for path in paths
            if path.is_file()
        }

    return files_in
