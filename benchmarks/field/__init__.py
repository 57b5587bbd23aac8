"""Trac, Wagtail and MLflow, served on loopback with their update checks and telemetry off.

The tasks were chosen before the first try, and nothing in the code that made that try came from these applications.
"""
