"""Sizes past which input is refused."""

NAME = 80
TEXT = 20_000
MOVE_ID = 128
REQUEST_BYTES = 256 * 1024
PACK_BYTES = 1024 * 1024
ARCHIVE_BYTES = 64 * 1024 * 1024

EXPRESSION = 500
BRACKETS = 20
DICE = 1000
SIDES = 1_000_000
# Every whole number up to this is exact in JSON, whoever reads it.
TOTAL = 10**15
LAB_SECONDS = 10

# For one seat, and for a table's shared screens: how many keys it may have, and how many open sockets.
DEVICES = 50
SCREENS = 500
