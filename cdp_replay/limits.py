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
LIST_ITEMS = 10_000  # In one value of a `list` parameter.

# Other tools' recordings.
IMPORT_BYTES = 16 * MIB
IMPORT_VALUES = 1_000_000
IMPORT_TESTS = 500
IMPORT_SECRETS = 20  # Different ones in one test.
IMPORT_STEPS = 15_000  # In all the tests of one file.
IMPORT_TEXT = 100_000  # Characters in one field of a step.

# Evidence. A HAR with every body of a long session reaches some hundreds of megabytes.
MAX_HAR_BYTES = 448 * MIB  # Ours keep 144 MiB of bodies at most, which escapes can treble.
HAR_UNESCAPED_BYTES = 100 * MIB  # One emoji makes Python keep four bytes for every character of a text.
HAR_ENTRIES = 50_000
HAR_VALUES = 5_000_000
MAX_TRACE_BYTES = 512 * MIB  # Unpacked.
LOG_BYTES = 512 * MIB  # By itself, or as a trace's index.
LOG_EVENTS = 500_000
MAX_STORAGE_STATE_BYTES = 64 * MIB
STATE_COOKIES = 20_000  # And as many origins.

# Any zip, and any JSON file with no count of its own.
ZIP_ENTRIES = 50_000
JSON_VALUES = 3_000_000

# A run or a recording closes the tabs that a page opens beyond this many at once.
MAX_OPEN_TABS = 20

# A row that is not on show is looked for on this many further pages, or screens, of its list.
LIST_PAGES = 50

# What pages may download in one run. The browser is told to cancel the rest.
DOWNLOADS_BYTES = 16 * 1024 * MIB
DOWNLOADS_COUNT = 10_000

# A recording keeps this many of each kind of thing that a page does by itself between two gestures.
EVENTS_BETWEEN_GESTURES = 2_000

# Recordings. A gesture and what it causes take about 2 KiB.
EVENTS_BYTES = 32 * MIB
EVENTS_COUNT = 100_000
EVENTS_GESTURES = 3 * RECIPE_STEPS

# A batch's rows. 100,000 rows of ten columns take about 10 MiB.
ROWS_BYTES = 64 * MIB
ROWS_COUNT = 200_000
ROWS_LINES = 2_000_000  # Blank ones too: a spreadsheet can write a million of those.
ROWS_COLUMNS = 1_000
ROWS_CELLS = 5_000_000
WORKBOOK_BYTES = 128 * MIB  # Unpacked.
WORKBOOK_CELLS = 1_000_000
WORKBOOK_SHEETS = 1_000

# One extract step.
EXTRACT_CHARACTERS = 16 * MIB

# What one row sends through Temporal, and gets back. The server refuses a payload of 2 MB.
TEMPORAL_PAYLOAD_BYTES = 1 * MIB

# A model's answer. A pick takes about 100 characters, and a distilled recipe about 100 for each step.
MODEL_ANSWER_CHARACTERS = 200_000

# The panel. A request may carry a whole recipe, escaped as JSON.
PANEL_REQUEST_BYTES = 2 * RECIPE_BYTES
PANEL_UPLOAD_BYTES = 512 * MIB
CHANGE_REQUEST_CHARACTERS = 4_000

# An agent. A table's row is one line of a snapshot.
SNAPSHOT_LINES = 10_000  # In one frame.
FORM_FIELDS = 100  # Filled in one call.
PAGE_LOG_LINES = 1_000  # Console messages that are kept, and as many requests.
TOOL_ARGUMENT_CHARACTERS = 1 * MIB

# What the caller names besides a recipe.
ENV_FILE_BYTES = 256 * KIB
PROGRAM_SECONDS = 120
STATE_DATABASE_CHARACTERS = 2 * MIB
