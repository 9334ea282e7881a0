"""The panels that scenes compose. Each takes a LineFit once, and then a pose for each frame."""
