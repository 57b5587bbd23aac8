"""The size limit of everything that comes from outside. Each is above what users really bring."""

KIB = 1024
MIB = 1024 * KIB

# The wire. These are the sizes of Chromium's own buffers: it drops a client that sends it more.
MAX_MESSAGE_BYTES = 256 * MIB
MAX_COMMAND_BYTES = 100 * MIB
MAX_DISCOVERY_BYTES = 1 * MIB
