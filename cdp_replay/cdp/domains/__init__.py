"""The protocol of Chrome 156, one module for each domain. Written by `python -m protocol`; do not edit."""
