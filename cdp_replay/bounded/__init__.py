"""Reading JSON and zips from outside, at a cost in time and memory that their content cannot raise."""
