"""Checks that every frame of every scene must pass."""

import pytest

pytest.register_assert_rewrite(
    *(f"tests.harness.{name}" for name in ("truth", "marks", "page", "scenes"))
)

from tests.harness.walk import own_checks, walk  # noqa: E402

__all__ = ["own_checks", "walk"]
