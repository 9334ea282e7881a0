"""Running `olsgeo` as a user does."""

import subprocess
import sys

from typer.testing import CliRunner

from olsgeo.cli import app

OLSGEO = [sys.executable, "-m", "olsgeo"]


def run(*arguments, cwd):
    """In a process of its own."""
    return subprocess.run([*OLSGEO, *map(str, arguments)], cwd=cwd, capture_output=True, text=True)


def output_of(*arguments):
    """In this process, which is quicker. Bad input raises."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout
