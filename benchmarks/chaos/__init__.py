"""Replays a checkout under seeded faults, and counts at the server what was ordered twice or not at all."""
