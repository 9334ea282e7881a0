"""From the loss to the normal equations, their solution and the hat matrix."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from geometry import Data, LineFit
from geometry.arrays import Array
from geometry.errors import listed
from scenes.stage import Picture, StagedScene, Step, Storyboard, early, late, move, pause, step
from scenes.stage.camera import UP
from scenes.stage.page import Place
from scenes.stage.panels.derivation import Derivation, Equation
from scenes.stage.panels.equation_space import EquationSpace
from scenes.stage.panels.workings import Shown, Workings
from scenes.stage.shapes import Box
from scenes.stage.tween import blend

DERIVATION = Place("body", Box(0, 0, 0.48, 1))
MATRICES = Place("body", Box(0, 0.405, 0.48, 1))
SPACE = Place("body", Box(0.51, 0, 1, 1))

EQUATIONS = [
    Equation("the loss", ["L = ‖ y − X β ‖#2 ²"]),
    Equation("its gradient", ["∇ L = −2<² Xᵀ<X (<‖ y − X β )<‖#2"]),
    Equation("is zero at $β̂$", ["Xᵀ ( y − X β̂<β ) =<new 0", "Xᵀ r<(,y,−,X,β̂,) = 0"]),
    Equation(
        "normal equations",
        [
            "Xᵀ (<r y<r −<r X<r β̂<r )<r = 0",
            "Xᵀ y − Xᵀ#2<Xᵀ X β̂ = 0",
            "Xᵀ#2 X β̂ = Xᵀ y",
        ],
    ),
    Equation("solved", ["β̂ = ( Xᵀ#2 X )⁻¹ Xᵀ y"]),
    Equation(
        "the fit",
        [
            "ŷ<β̂ = X#0 ( Xᵀ#2 X )⁻¹ Xᵀ y",
            "ŷ = X#0 ( Xᵀ#2 X )⁻¹ Xᵀ y =#2 H<X#0,(,Xᵀ#2,X,)⁻¹,Xᵀ y#2<y",
        ],
        equals_at=0.31,
    ),
    Equation(
        "twice",
        [
            "H H#2<H = X#0 ( Xᵀ#2 X )⁻¹ Xᵀ X#3<X#0 (#2<( Xᵀ#3<Xᵀ#2 X#4<X )⁻¹#2<)⁻¹ Xᵀ#4<Xᵀ",
            "/ H H#2 = X#0 (#2 Xᵀ#3 X#4 )⁻¹#2 Xᵀ#4",
            "H H#2 = X#0 (#2 Xᵀ#3 X#4 )⁻¹#2 Xᵀ#4 =#3 H#3<X#0,(#2,Xᵀ#3,X#4,)⁻¹#2,Xᵀ#4",
        ],
        equals_at=0.31,
    ),
]


@dataclass(frozen=True)
class Pose(Shown):
    """The candidate, how far the derivation has got, and how far each part has appeared."""

    beta: Array
    written: float = 0
    erased: float = 0
    scrolled: float = 0
    space: float = 0
    candidate: float = 0
    residual: float = 0
    carried: float = 0
    angles: float = 0
    found: float = 0
    arrow: float = 0
    cast: float = 0
    shadows: float = 1
    walked: float = 0
    amounts: float = 1


class NormalEquations(StagedScene):
    @staticmethod
    def script(data: Data) -> Storyboard[Pose]:
        space = EquationSpace(LineFit.of_whole(data))
        full, brief = (Workings(space.line, space.visited, each) for each in (False, True))
        dependent = [name for j, name in enumerate(data.names) if j not in data.fit.space.kept]
        notice = f"X is shown without {listed(dependent)}, or XᵀX would have no inverse."
        return Storyboard(
            "The normal equations",
            space.words.data_line,
            partial(draw, Derivation(EQUATIONS, DERIVATION), space, full, brief),
            Pose(space.visited[0]),
            steps(space),
            [notice] * bool(dependent),
        )


def steps(space: EquationSpace) -> Iterator[Step]:
    say, (_, guess, best) = space.words, space.visited
    yield step(
        "loss",
        say("The loss is the squared length of $r$, the arrow from a candidate $Xβ$ to $y$."),
        move(0.8, space=1),
        move(0.6, candidate=1),
        move(1.0, residual=1),
        move(1.0, written=1, loss=1),
        move(2.0, beta=guess),
        notes="Any choice of coefficients gives a point of the column space. The loss is the "
        "squared distance from that point to y, and we want the choice that makes it least.",
    )
    yield step(
        "gradient",
        "Its gradient holds the dot product of $r$ with each column, times −2.",
        move(2.0, written=2),
        move(1.4, carried=1),
        move(1.4, angles=1, gradient=1),
        notes="Differentiate. The two comes down from the square, and the chain rule brings out "
        "minus X transpose. Each entry measures how far the residual leans along one column.",
    )
    yield step(
        "perpendicular",
        "At the minimum the gradient is zero: here because $r$ itself is zero."
        if space.line.fit.is_exact
        else "At the minimum the gradient is zero, so $r$ is perpendicular to every column.",
        move(1.6, written=3),
        move(2.6, beta=best),
        move(0.6, found=1),
        move(1.4, written=4),
        notes="The loss is a bowl, so it is least where its gradient vanishes. The minus two "
        "drops out, and what is left says that no column has any overlap with the residual.",
    )
    yield step(
        "normal-equations",
        "Multiply out: the normal equations say that $ŷ$ and $y$ cast the same shadow on each "
        "column.",
        move(0.6, loss=0, angles=0),
        move(1.4, written=5, carried=0),
        move(1.4, written=6, arrow=1),
        pause(0.4),
        move(1.8, written=7),
        move(2.0, cast=1),
        notes="Write the residual out again and move one term across. There is one equation for "
        "each column: its dot product with the fit equals its dot product with y.",
    )
    yield step(
        "solve",
        "Independent columns give $XᵀX$ an inverse, so just one combination $β̂$ reaches $ŷ$.",
        move(0.6, shadows=0),
        move(2.0, written=8),
        move(2.0 if space.line.is_plane else 0.2, walked=1),
        notes="Multiply both sides by the inverse, and beta hat stands alone. This is the formula "
        "to reason with. Software gets the same answer more accurately from a Q R factorisation.",
    )
    yield step(
        "numbers",
        "The data fill in $XᵀX$ and $Xᵀy$, and solving gives the numbers in $β̂$.",
        move(0.6, erased=3),
        move(1.0, scrolled=3),
        move(0.8, data=1),
        move(0.6, system=1),
        move(2.0, multiplied=1),
        pause(0.8),
        move(1.2, solved=1),
        notes="Each entry is a dot product, of two columns or of a column with y. However many "
        "rows the table has, there are only as many equations as coefficients.",
    )
    yield step(
        "hat",
        say("One matrix, the hat matrix $H$, drops $y$ onto the {floor}: $Hy = ŷ$."),
        move(0.6, erased=4, data=0, system=0, amounts=0, residual=0),
        move(0.8, scrolled=4),
        move(1.6, written=9),
        move(1.6, written=10),
        move(0.6, hat=1),
        move(1.8, once=1),
        notes="Multiply beta hat by X to get the fit. Everything in front of y is made from X "
        "alone. We call it the hat matrix, because it puts the hat on y.",
    )
    yield step(
        "twice",
        say("Projecting twice changes nothing, since $ŷ$ is already on the {floor}: $HH = H$."),
        move(0.5, erased=5),
        move(0.8, scrolled=5),
        move(1.6, written=11),
        pause(0.6),
        move(2.6, written=12),
        move(1.2, written=13),
        move(1.0, again=1),
        move(1.8, twice=1),
        notes="Write the hat matrix twice. In the middle, X transpose X meets its own inverse and "
        "cancels. A point that is already in the column space has nowhere to fall.",
    )


def draw(
    derivation: Derivation, space: EquationSpace, workings: Workings, brief: Workings, pose: Pose
) -> Picture:
    line, beta, origin = space.line, pose.beta, space.origin
    foot, right = space.at(beta), space.camera.axes[0]
    is_exact, guessing = line.fit.is_exact, pose.candidate * early(pose.found)
    fit_name = "$ŷ$ = $y$" if is_exact else "$ŷ$"
    marks = [
        *space.amounts(pose.walked, pose.amounts),
        space.arrow("candidate", origin, foot, "fit", pose.arrow),
        *space.columns(blend(origin, foot, pose.carried), (pose.space, pose.space)),
        *space.shadows(pose.cast, pose.shadows),
        *space.angles(beta, pose.angles, pose.found),
        *space.y_arrow(pose.space, named=early(pose.found) if is_exact else 1),
        *space.residual(beta, pose.residual),
        *space.hat(pose.once, pose.twice),
        space.point("candidate", foot, "fit", pose.candidate),
        space.label("candidate", "$Xβ$", foot, right - UP, "fit", guessing),
        space.label("fitted", fit_name, foot, right - UP, "fit", late(pose.found)),
    ]
    swept = np.full(2, pose.space)
    picture = space.panel(marks, space.camera, shown=pose.space, axes=0, swept=swept, magnified=1)
    numbers = line.numbers(beta)
    numbers |= {"gradient": workings.gradient(numbers), **workings.numbers}
    panels = [
        derivation.panel(pose.written, pose.erased, pose.scrolled),
        replace(picture, place=SPACE),
        workings.panel(MATRICES, brief, numbers, pose),
    ]
    return Picture(line, numbers, panels)
