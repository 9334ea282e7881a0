"""Steps into clips, and clips into videos."""
