"""Two of our subjects in stock Manim, as the baseline. Every frame of them moves."""

import manim
import numpy as np

COLUMNS = np.array([[1.0, 1, 1], [-1, 1, 2]]) / 2
Y, FITTED = np.array([[2.0, 0, 6], [1, 3, 4]]) / 2
SECONDS = 3


def arrow(start, end):
    """With few faces, as a careful author would make it. Arrow3D has over a thousand."""
    head = manim.Cone(0.08, 0.25, end - start, resolution=(1, 8)).move_to(end)
    return manim.VGroup(manim.Line3D(start, end, resolution=(1, 8)), head)


class Projection(manim.ThreeDScene):
    def construct(self):
        self.set_camera_orientation(phi=1.2, theta=-0.8)
        plane = manim.Surface(lambda *beta: beta @ COLUMNS, (-1, 3), (-1, 2), resolution=6)
        arrows = [arrow(manim.ORIGIN, tip) for tip in (*COLUMNS, Y, FITTED)]
        self.add(manim.ThreeDAxes(), plane, *arrows, arrow(FITTED, Y))
        self.move_camera(theta=0.4, run_time=SECONDS)


class LossBowl(manim.ThreeDScene):
    def construct(self):
        def on_bowl(*beta):
            return np.array([beta[0] - 2, beta[1] - 1, np.sum((Y - beta @ COLUMNS) ** 2) / 4])

        self.set_camera_orientation(phi=1.2, theta=-0.8)
        ball = manim.Dot3D(on_bowl(0.5, 2), radius=0.12)
        self.add(manim.ThreeDAxes(), manim.Surface(on_bowl, (0, 4), (-1, 3), resolution=20), ball)
        self.move_camera(
            theta=0, added_anims=[ball.animate.move_to(on_bowl(2, 1))], run_time=SECONDS
        )
