"""One scene per file. Being listed here gives a scene every command and the frame harness."""

CORE = ["projection", "loss-bowl", "orthogonality"]
_NAMES = [
    *CORE,
    *("column-space", "two-views", "normal-equations", "r-squared"),
    *("diagnostics", "sampling", "assumptions", "misspecified"),
    *("table-to-matrix", "same-space", "interaction", "collinearity"),
    *("held-fixed", "leverage", "nested-models", "held-out"),
]
# "loss-bowl" is the class LossBowl in loss_bowl.py.
SCENES = {
    name: f"scenes.{name.replace('-', '_')}:{name.title().replace('-', '')}" for name in _NAMES
}
