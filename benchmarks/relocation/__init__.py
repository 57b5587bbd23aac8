"""How often the matcher finds an element again on a later version of a real page."""
