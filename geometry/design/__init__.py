"""A table and a formula become X and y. pandas and formulaic are imported on first use."""

from geometry.design.bundled import BUNDLED
from geometry.design.loading import load
from geometry.design.model import Category, Model

__all__ = ["BUNDLED", "Category", "Model", "load"]
