"""Measurements of the product. Each is run as `python -m benchmarks.NAME`."""
