"""The size limit of everything that comes from outside. Each is above what users really bring."""

KIB = 1024
MIB = 1024 * KIB

# The wire. These are the sizes of Chromium's own buffers: it drops a client that sends it more.
MAX_MESSAGE_BYTES = 256 * MIB
MAX_COMMAND_BYTES = 100 * MIB
MAX_DISCOVERY_BYTES = 1 * MIB

# Recipes. A recorded step takes about 600 bytes and 60 values.
RECIPE_BYTES = 8 * MIB
RECIPE_STEPS = 5_000
RECIPE_VALUES = 400_000  # Keys, scalars and collections, counted as if every alias were written out.
RECIPE_DEPTH = 32
RECIPE_PROBLEMS = 100  # How many faults one error lists.
IMPORT_BYTES = 16 * MIB

# Evidence. A HAR with every body of a long session reaches some hundreds of megabytes.
MAX_HAR_BYTES = 512 * MIB
MAX_TRACE_BYTES = 512 * MIB
MAX_STORAGE_STATE_BYTES = 64 * MIB

# A run closes the tabs that a page opens beyond this many at once.
MAX_OPEN_TABS = 20
