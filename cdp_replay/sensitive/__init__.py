"""What is a secret though nobody declared it: by its label, by its form, or by where it stands. Text in, text out."""
