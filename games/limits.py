"""How often one caller may ask for what is costly. docs/limits.md lists every limit."""

from server.accounts.throttling import RateLimit

# With the light on, a fast player asks after each of three moves a second.
HINTS = RateLimit("hints", attempts=40, window_s=5)
# A review's page asks twice.
REVIEWS = RateLimit("reviews", attempts=20, window_s=30)
NEW_RACES = RateLimit("races", attempts=200, window_s=10 * 60)
NEW_TOURNAMENTS = RateLimit("tournaments", attempts=30, window_s=60 * 60)
# Replaying and storing an upload costs by its length. That is ten of the longest.
UPLOADED_ACTIONS = RateLimit("uploads", attempts=100_010, window_s=10 * 60)
# Each reads every history that the player has stored.
DOWNLOADS = RateLimit("downloads", attempts=5, window_s=10 * 60)
# Each works out all of the player's rows on the boards afresh.
PRIVACY_CHANGES = RateLimit("privacy", attempts=10, window_s=10 * 60)
# A host may set fifty handicaps at a stroke.
CHANGES = RateLimit("changes", attempts=300, window_s=60)
# By address, since importing needs no player. Reading a file costs by its size.
IMPORTED_KB = RateLimit("imports", attempts=6000, window_s=10 * 60)
LEAST_IMPORT_KB = 20
# By address. Each makes the site send a request, and a service bans those who send many in vain.
CHAT_CONNECTIONS = RateLimit("chats", attempts=30, window_s=10 * 60)
# By address, since a chat app has no player.
PICTURES = RateLimit("pictures", attempts=60, window_s=60)
# For the whole site. A picture that the process has drawn lately does not count.
DRAWINGS = RateLimit("drawings", attempts=180, window_s=60)
NEW_CLUBS = RateLimit("clubs", attempts=30, window_s=60 * 60)
# By player, and by address since a guest costs nothing to make.
REPORTS = RateLimit("reports", attempts=10, window_s=60 * 60)
REPORTS_BY_ADDRESS = RateLimit("reports-by-address", attempts=100, window_s=60 * 60)
