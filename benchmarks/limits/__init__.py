"""Files past each limit, and what it costs the command to refuse them.

The files are just past a limit, made to be costly (tiny values, zip bombs, understated sizes, far cells), or of the
greatest size with a fault at the very end. It needs Linux or macOS, and 512 MiB of disk.
"""
