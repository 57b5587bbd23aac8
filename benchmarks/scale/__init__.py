"""How cost grows with size, and whether anything leaks. docs/measurements.md has the figures."""
