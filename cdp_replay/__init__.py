"""Record a browser task once, then replay it with new inputs."""
