"""The recipe: its model, its YAML form, and the values that it speaks of. No browser, clock or Trio."""
