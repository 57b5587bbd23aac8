"""Turns the events of a demonstration into a recipe. Pure: no browser, clock or file."""
