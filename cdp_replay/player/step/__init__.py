"""One step: find its target, get that ready, send the input, and verify what follows."""
