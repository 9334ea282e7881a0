"""The interactive preview: a server that computes frames, and a page that shows them."""
