"""How cost grows with size, and whether anything leaks. docs/performance.md has the method."""
