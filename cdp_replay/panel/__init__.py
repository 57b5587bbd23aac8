"""The panel: a local web app over the recorder, the player and the store."""
