"""How often one caller may ask for what is costly. docs/limits.md lists every limit."""

from server.accounts.throttling import Allowance

# With the light on, a fast player asks after each of three moves a second.
HINTS = Allowance("hints", attempts=40, window_s=5)
REVIEWS = Allowance("reviews", attempts=10, window_s=30)
NEW_RACES = Allowance("races", attempts=200, window_s=10 * 60)
# Replaying and storing an upload costs by its length. That is ten of the longest.
UPLOADED_ACTIONS = Allowance("uploads", attempts=100_010, window_s=10 * 60)
# Each reads every history that the player has stored.
DOWNLOADS = Allowance("downloads", attempts=5, window_s=10 * 60)
# A host may set fifty handicaps at a stroke.
CHANGES = Allowance("changes", attempts=300, window_s=60)
# By address, since importing needs no player. Reading a file costs by its size.
IMPORTED_KB = Allowance("imports", attempts=6000, window_s=10 * 60)
LEAST_IMPORT_KB = 20
