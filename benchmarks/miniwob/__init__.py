"""Records and replays MiniWoB++ tasks, judged by their own rewards."""
