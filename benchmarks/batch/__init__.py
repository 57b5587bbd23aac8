"""Batches into the Django admin: kills, memory, Temporal and throughput."""
