"""What users run: the command line and the video renderer."""
