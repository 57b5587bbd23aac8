"""Drives a browser over CDP: launch, tabs, frames, input, network, dialogs and downloads. It knows no recipes."""
