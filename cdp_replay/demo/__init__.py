"""The demo: a small site, a scripted person, and the story that joins them to the recorder and the player."""
