"""Whole processes, timed in a scratch folder with a cache of their own."""

import os
import subprocess
import sys
import time
from pathlib import Path


def seconds(module: str, *arguments: object, folder: str | Path) -> float:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    environment = os.environ | {"OLSGEO_CACHE": str(Path(folder, "cache"))}
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start
