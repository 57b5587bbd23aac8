"""Replays a checkout under seeded faults, and counts at the server what was ordered twice or not at all.

A refusal comes as a 422, or in a 200 that the page takes for success. One customer in five has bought the same item
before. A duplicate is a run that stored more than one order, a false success exited 0 and stored none, and a completed
run exited 0 and stored exactly one.
"""
