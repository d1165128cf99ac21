-- Replace a race's record, if it is still the one that was read. Returns 1 if so.
-- From the start on, ARGV ends with pairs of a game and the time at which it opens.
-- include clock
local race, deadlines, clock_key = unpack(KEYS)
local code, record_read, record, deadline, starts_at = unpack(ARGV)

if (redis.call('HGET', race, 'record') or '') ~= record_read then return 0 end
redis.call('HSET', race, 'record', record)

if not starts_at then
  redis.call('PEXPIREAT', race, deadline)
elseif redis.call('HSETNX', race, 'starts_at', starts_at) == 1 then
  for i = 6, #ARGV, 2 do
    redis.call('HSET', race, 'open:' .. ARGV[i], ARGV[i + 1])
  end
  redis.call('HSET', race, 'deadline', deadline, 'open_games', (#ARGV - 5) / 2)
  -- Only a web process starts a race, so any outage ended before this one began.
  local clock = read_clock(clock_key)
  save_serving(clock_key, clock)
  redis.call('HSET', race, 'set_back', clock.set_back, 'outages', clock.outages)
  -- However long the server is off, the games must still be here to be archived.
  redis.call('PERSIST', race)
  redis.call('ZADD', deadlines, deadline, code)
elseif tonumber(deadline) < tonumber(redis.call('HGET', race, 'deadline')) then
  -- Time has been called.
  redis.call('HSET', race, 'deadline', deadline)
  redis.call('ZADD', deadlines, 'XX', 'LT', deadline, code)
end

redis.call('SPUBLISH', race, 'changed')
return 1
