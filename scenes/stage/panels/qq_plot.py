"""The normal Q–Q plot: each residual against the normal quantile of its rank."""

from geometry.arrays import Array
from geometry.diagnostics import normal_quantiles
from scenes.stage.marks import Segment
from scenes.stage.panels.plot import Axis, straight


def quantile_axis(count: int) -> Axis:
    return Axis.around("normal quantile", normal_quantiles(count), 0.05, 26)


def normal_line(line: tuple[float, float], ranges: Array, opacity: float) -> list[Segment]:
    """Where normal residuals would lie, given their `quartile_line`."""
    mean, deviation = line
    heights = mean + deviation * ranges[0]
    return straight(heights, ranges, 3.5, dashed=True, opacity=opacity, key="normal")
