"""The tables that ship in the package. docs/data.md gives their sources and licences."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Bundled:
    name: str
    formula: str
    description: str

    @property
    def path(self) -> Path:
        return Path(__file__).parent / "tables" / f"{self.name}.csv"


BUNDLED = {
    table.name: table
    for table in [
        Bundled("toy", "y ~ x", "Three points, small enough to fit by hand"),
        Bundled("mpg", "mpg ~ weight", "Fuel economy of 392 cars, 1970 to 1982"),
        Bundled(
            "diabetes", "progression ~ bmi", "A year's progression of diabetes in 442 patients"
        ),
        Bundled(
            "missions",
            "duration_minutes ~ center(resources_used)"
            ' + center(team_size) * C(mission_type, Treatment(reference="survey"))',
            "48 synthetic missions, with a category and an interaction",
        ),
        Bundled("anscombe", "y1 ~ x1", "Anscombe's quartet: four sets of 11 points with one line"),
    ]
}
