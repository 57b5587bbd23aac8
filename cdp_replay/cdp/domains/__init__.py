"""Typed commands and events, one module for each domain. Written by `python -m protocol`; do not edit."""
