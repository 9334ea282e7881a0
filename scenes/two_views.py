"""One fit as a line among points, a point under the bowl and an arrow on the plane."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from geometry import Data, InputError, LineFit
from geometry.altered import lifted
from geometry.arrays import Array
from scenes.stage import Camera, Picture, StagedScene, Step, Storyboard, move, pause, step, text
from scenes.stage.digits import number
from scenes.stage.page import Place
from scenes.stage.panels.basin import Basin
from scenes.stage.panels.bowl import THINNEST
from scenes.stage.panels.readouts import Readouts, Row
from scenes.stage.panels.ringed_space import RingedSpace
from scenes.stage.panels.scatter import Scatter
from scenes.stage.shapes import Box
from scenes.stage.tween import early, late

LEFT, RIGHT = Place("main", Box(0, 0, 0.39, 1)), Place("main", Box(0.41, 0, 1, 1))


@dataclass(frozen=True)
class Pose:
    """The candidate, the camera over the plane, and how far each part has appeared."""

    beta: Array
    camera: Camera
    points: float = 0
    line: float = 0
    plot_aside: float = 0
    bowl: float = 0
    bowl_aside: float = 0
    space: float = 0
    arrow: float = 0
    turned: float = 0
    overhead: float = 0
    """How far both floors are seen from straight above, which hides the bowl and y."""
    found: float = 0
    lifting: float = 0
    lifted: float = 0


class TwoViews(StagedScene):
    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        line = LineFit.of_one_coefficient(data)
        if not line.is_plane:
            raise InputError(
                "The floor of the bowl needs two coefficients: an intercept and a predictor that "
                "varies. Give a formula such as 'y ~ x'."
            )
        space = RingedSpace(line.centred_if_closer_than(THINNEST))
        line, after = space.line, space.after_lift
        visited = [*space.traced(1, 1)[::6], line.fit.beta]
        scatter = Scatter(line, visited)
        scatter = scatter.with_room_for(after.y[scatter.rows])
        readouts = Readouts(map(line.numbers, visited))
        notices = []
        if line.kind == "adjusted":
            notices.append(f"The slope of {space.words.predictor} is drawn; --focus picks another.")
        if not space.lift:
            notices.append(
                "The step that lifts an observation is left out: its axis can be drawn only for "
                "three rows and one predictor, as in the toy table."
            )
        return Storyboard(
            "One fit, seen three ways",
            space.words.data_line,
            partial(draw, space, Basin(line, space.radius, after.fit.beta), scatter, readouts),
            Pose(visited[0], space.camera),
            steps(space),
            notices,
        )


def steps(space: RingedSpace) -> Iterator[Step]:
    line, say, start = space.line, space.words, space.ring(1, 0.0)
    yield step(
        "line",
        "Among the data, a choice of $β$ is a line.",
        move(0.8, points=1),
        move(1.2, line=1),
        notes="Pick any intercept and any slope. In the scatter plot, that choice is a line, and "
        "it misses each point by a residual.",
    )
    yield step(
        "point",
        "On the floor of the bowl, the same $β$ is a point, with its loss $L$ above it.",
        move(1.2, plot_aside=1),
        move(1.2, bowl=1),
        notes="Now give each coefficient an axis. The whole line becomes one point, and the "
        "height of the bowl over that point is its sum of squared residuals.",
    )
    yield step(
        "arrow",
        "On the plane, it is the arrow $Xβ$, and $L$ is its squared distance from $y$.",
        move(1.2, bowl_aside=1),
        move(0.8, space=1),
        move(1.2, arrow=1),
        notes="Give each observation an axis instead. The line's predictions become one arrow in "
        "the column space, and the loss is the squared length of the gap up to y.",
    )
    yield step(
        "together",
        say("Move $β$ and all three move: first $β₀$, along $𝟏$, then $β₁$, along {x}."),
        move(2.2, beta=space.detour[0]),
        pause(0.6),
        move(2.2, beta=space.detour[1]),
        notes="Changing the intercept shifts the line, and slides the arrow's tip along the ones. "
        "Changing the slope tilts the line, and slides the tip along the other column.",
    )
    yield step(
        "level",
        "Walk round a level ellipse: the line swings, but $Xβ$ keeps its distance from $y$.",
        move(1.4, beta=start),
        move(6.0, beta=lambda share: space.ring(1, 2 * np.pi * share), turned=1),
        notes="Every line on this path has the same loss. The same loss means the same distance "
        "from y, so the arrow's tip swings round as if it were on a string.",
    )
    yield step(
        "circle",
        "From above, the ellipse around $β̂$ is a circle around $ŷ$.",
        move(3.0, overhead=1, camera=space.overhead),
        notes="The points of a plane at one distance from y make a circle. It looks like an "
        "ellipse in the coefficients when the columns differ in length or are not perpendicular.",
    )
    yield step(
        "best",
        "Shrink both to their centres: the best line, the lowest point, the nearest arrow.",
        move(3.0, beta=line.fit.beta, found=1),
        move(2.4, overhead=0, camera=space.camera),
        notes="The least squares line, the bottom of the bowl and the point of the plane under y "
        "are one answer to one question, seen in three spaces.",
    )
    if space.lift:
        row, by = space.lift.row + 1, number(space.lift.by)
        yield step(
            "lift",
            f"Lift observation {row}: $y$ moves along that one axis, and the fit follows.",
            move(1.8, lifting=1, camera=space.lift_camera),
            move(3.2, lifted=1, beta=space.after_lift.fit.beta),
            notes="Raising one point changes one entry of y. The plane stays where it is, y hat "
            "slides along under y, and the bottom of the bowl moves with it.",
            data_line=say.data_line + text(f"  ·  altered: observation {row} raised by ") + by,
        )


def draw(
    space: RingedSpace, basin: Basin, scatter: Scatter, readouts: Readouts, pose: Pose
) -> Picture:
    beta, ring, lift = pose.beta, space.traced(1 - pose.found, pose.turned), space.lift
    line = lifted(space.line, lift.row, pose.lifted * lift.by) if lift else space.line
    ringed = min(1.0, 50 * pose.turned, 8 * (1 - pose.found))
    raised = [*scatter.rise(lift.row, line.y[lift.row], pose.lifting)] if lift else []
    if pose.lifted:
        space, basin = space.showing(line), basin.showing(line)
        scatter = scatter.with_heights(line.y)

    foot, right = space.at(beta), pose.camera.axes[0]
    upright, named = pose.space * early(pose.overhead), max(late(pose.overhead), pose.found)
    on_plane = [
        space.circle(ring, ringed),
        space.arrow("candidate", space.origin, foot, "fit", pose.arrow),
        *space.columns(space.origin, [pose.arrow * early(pose.lifting)] * 2),
        *space.lifted_axis(late(pose.lifting)),
        space.point("fitted", space.fitted, "fit", named),
        space.gap(beta, pose.arrow**4 * upright),
        space.right_angle(beta, space.origin - foot, late(pose.found) * upright),
        *space.outcome(upright),
        space.label("candidate", "$Xβ$", foot, right, "fit", pose.arrow**2 * early(pose.found)),
        space.label("fitted", "$ŷ$", space.fitted, right, "fit", named),
    ]
    standing = pose.bowl * early(pose.overhead)
    on_floor = [
        *basin.contours(pose.bowl),
        *basin.standing(beta, standing),
        *basin.level(ring, ringed, standing),
        *basin.points(beta, pose.bowl, named, pose.found),
    ]
    bowl = basin.view(on_floor, LEFT, shown=pose.bowl, overhead=pose.overhead, widened=pose.lifting)
    side = scatter.panel(
        beta,
        *raised,
        shown=pose.points,
        fit=pose.line,
        residuals=pose.line,
        enlarged=1 - pose.plot_aside,
        widened=pose.lifting,
    )
    numbers = line.numbers(beta)
    rows = [
        Row(j, space.words.coefficient(term), term, pose.line) for j, term in enumerate(line.terms)
    ]
    rows += [
        Row(2, "loss $L$", "loss", pose.bowl),
        Row(3, "distance to $y$", "distance", pose.arrow),
    ]
    rows += [Row(4, "$y$", "y", pose.lifting)] * bool(lift)
    panels = [
        space.view(on_plane, RIGHT, pose.camera, pose.space, pose.lifting),
        replace(bowl, travelled=1 - pose.bowl_aside),
        side,
        readouts.panel(numbers, *rows),
    ]
    return Picture(line, numbers, panels)
