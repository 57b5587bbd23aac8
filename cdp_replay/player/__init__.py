"""Carries out a recipe, one verified step at a time."""
