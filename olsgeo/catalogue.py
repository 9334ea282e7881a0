"""Finding a scene by the name that a user types."""

import hashlib
import importlib.util
import inspect
import pkgutil
import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from geometry import InputError
from scenes import SCENES
from scenes.stage import StagedScene


@cache
def find_scene(name: str) -> type[StagedScene]:
    """A registered name, or FILE.py:Class."""
    file, _, class_name = name.rpartition(":")
    if name.endswith(".py"):
        raise InputError(f"Name the scene's class too, as in {name}:MyScene.")
    if not file.endswith(".py"):
        if name not in SCENES:
            raise InputError.unknown("scene", name, SCENES)
        return pkgutil.resolve_name(SCENES[name])

    members = dict(inspect.getmembers(_run(Path(file)), _is_scene))
    if not members:
        raise InputError(f"{file} has no scene: subclass scenes.stage.StagedScene there.")
    if class_name not in members:
        raise InputError.unknown(f"scene in {file}", class_name, members)
    return members[class_name]


def file_stem(name: str) -> str:
    """What a scene's or a step's files are called."""
    return re.sub(r"[^\w.-]+", "-", name.rpartition(".py:")[2])


def _is_scene(member: object) -> bool:
    return (
        isinstance(member, type) and issubclass(member, StagedScene) and member is not StagedScene
    )


def _run(file: Path) -> ModuleType:
    if not file.is_file():
        raise InputError(f"There is no file {file}.")
    # Under its own name, a user's scenes.py would hide ours.
    private_name = "_olsgeo_" + hashlib.sha256(bytes(file.resolve())).hexdigest()[:12]
    spec = importlib.util.spec_from_file_location(private_name, file)
    assert spec and spec.loader
    module = sys.modules[private_name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
