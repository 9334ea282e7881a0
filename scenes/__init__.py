"""One scene per file. Being listed here gives a scene every command and the frame harness."""

SCENES = {
    "projection": "scenes.projection:Projection",
    "loss-bowl": "scenes.loss_bowl:LossBowl",
    "orthogonality": "scenes.orthogonality:Orthogonality",
}
CORE = ["projection", "loss-bowl", "orthogonality"]
