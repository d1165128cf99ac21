-- Return a part of a game's log, or nothing if its race has left Redis.
-- include clock
local race, log, clock_key = unpack(KEYS)
local first, last, may_have_replicas = unpack(ARGV)

-- A client takes what it is shown as stored. WAIT covers only the writes up to this connection's
-- latest, so this makes one. A full Redis refuses it, and the log is still read.
if may_have_replicas == '1' then pcall(save_clock, clock_key, read_clock(clock_key)) end
if redis.call('EXISTS', race) == 0 then return false end
return redis.call('LRANGE', log, first, last)
