"""Finding a scene by the name that a user types."""

import hashlib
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

_code: dict[Path, list[Path]] = {}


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


def code_of(name: str) -> list[Path]:
    """For a user's scene, its file and those of the modules that it brought in."""
    find_scene(name)
    return _code.get(Path(name.rpartition(":")[0]), [])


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
    module = sys.modules[private_name] = ModuleType(private_name)
    module.__file__, known = str(file.resolve()), set(sys.modules)
    # Bytecode would be stale after two saves in one second.
    exec(compile(file.read_bytes(), module.__file__, "exec"), vars(module))
    brought = (getattr(sys.modules[name], "__file__", None) for name in sys.modules.keys() - known)
    files = {*_code.get(file, []), *map(Path, filter(None, [module.__file__, *brought]))}
    _code[file] = sorted(filter(Path.is_file, files))
    return module
