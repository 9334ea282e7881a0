"""What scenes are made of."""

from scenes.stage.camera import Camera
from scenes.stage.frame import Picture
from scenes.stage.scene import PlayStep, StagedScene
from scenes.stage.steps import Step, move, pause, step
from scenes.stage.storyboard import Storyboard
from scenes.stage.text import text
from scenes.stage.tween import early, late

__all__ = [
    "Camera",
    "Picture",
    "PlayStep",
    "StagedScene",
    "Step",
    "Storyboard",
    "early",
    "late",
    "move",
    "pause",
    "step",
    "text",
]
