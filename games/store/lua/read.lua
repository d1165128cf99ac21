#!lua flags=no-writes
-- Return the time in a race, and the names and values of its hash.
-- include clock
local race, clock_key = unpack(KEYS)

local clock = read_clock(clock_key)
local fields = redis.pcall('HGETALL', race)
-- A key of the wrong type is reported as a record that cannot be read.
if fields.err then return {clock.wall, {'record', ''}} end

local starts_at, finished_at, set_back, outages =
  unpack(redis.call('HMGET', race, 'starts_at', 'finished_at', 'set_back', 'outages'))
if not starts_at then return {clock.wall, fields} end

if not finished_at and is_interrupted(clock, outages) then
  local resumed_at = string.format('%d', clock.resumed - (set_back or 0))
  for _, part in ipairs({'interrupted', '1', 'resumed_at', resumed_at}) do
    table.insert(fields, part)
  end
end
return {time_in_race(clock, set_back), fields}
