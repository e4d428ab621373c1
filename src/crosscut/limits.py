"""Sizes past which input is refused."""

NAME = 80
TEXT = 20_000
MOVE_ID = 128
NOTIFY_ADDRESS = 2000
ADDRESS_BYTES = 16 * 1024
QUERY_FIELDS = 200
REQUEST_BYTES = 256 * 1024
PACK_BYTES = 1024 * 1024
ARCHIVE_BYTES = 64 * 1024 * 1024
# One commit of an uploaded archive. The largest that play makes holds a pack.
COMMIT_BYTES = 8 * 1024 * 1024
# All the files that are on their way in, in temporary files.
UPLOADS_BYTES = 512 * 1024 * 1024
# The longest log whose archive or chronicle the server will make. The operator's commands take any.
DOWNLOAD_BYTES = 128 * 1024 * 1024
CHRONICLE_COMMITS = 250_000
# In one table's chronicle: new titles, and added passages; and sentences that are left out.
CHRONICLE_EDITS = 1000
CHRONICLE_LEFT_OUT = 20_000
# What a worker may spend on a file: a pack or a small archive, and any larger.
SMALL_FILE_BYTES = 2 * 1024 * 1024
SMALL_FILE_SECONDS = 10
SMALL_FILE_MEMORY = 200 * 1024 * 1024
LARGE_FILE_SECONDS = 120
LARGE_FILE_MEMORY = 600 * 1024 * 1024

EXPRESSION = 500
BRACKETS = 20
DICE = 1000
SIDES = 1_000_000
# Every whole number up to this is exact in JSON, whoever reads it.
TOTAL = 10**15
LAB_SECONDS = 10
# "How it went": the bots stop at whichever comes first. And the longest log that the server will count.
FORECAST_GAMES = 1000
FORECAST_SECONDS = 4
REPORT_BYTES = 16 * 1024 * 1024

# For one seat, and for a table's shared screens: how many keys it may have, and how many open sockets.
DEVICES = 50
SCREENS = 500

# A binder's are for each seat, so that reaching one tells nothing of what others keep.
CARDS = 2000
LISTS = 500
LIST_ENTRIES = 2000
LIST_DEPTH = 10
BINDER_FILE_BYTES = 8 * 1024 * 1024
PICTURE_BYTES = 20 * 1024 * 1024
PICTURE_PIXELS = 60_000_000
PICTURE_SIDE = 2048
# Unless the operator says otherwise.
TABLE_PICTURES_MB = 200
# What a worker may spend on one picture, and on all those in a zip.
PICTURE_SECONDS = 20
ZIP_PICTURES_SECONDS = 600
