-- Record that a web process is serving. While no race runs, nothing is written.
-- include clock
local clock_key, deadlines = unpack(KEYS)

if redis.call('EXISTS', deadlines) == 1 then save_serving(clock_key, read_clock(clock_key)) end
