"""Servers and applications that the tests and benchmarks share."""
