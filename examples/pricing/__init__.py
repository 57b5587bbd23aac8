"""Watching competitors' prices, on three shops that are bundled for the purpose."""
