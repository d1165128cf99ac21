#!lua flags=allow-oom
-- Give a live game the ending that the archive has for it. ARGV ends with the game's log.
local race, log, deadlines = unpack(KEYS)
local code, game, progress = unpack(ARGV, 1, 3)

if redis.call('HEXISTS', race, 'starts_at') == 0 then return 0 end

redis.call('DEL', log)
for i = 4, #ARGV do redis.call('RPUSH', log, ARGV[i]) end
-- The log of a race that has been closed lasts as long as the race does.
local left_ms = redis.call('PTTL', race)
if left_ms >= 0 then redis.call('PEXPIRE', log, left_ms) end

redis.call('HSET', race, 'progress:' .. game, progress)
local was_open = redis.call('HDEL', race, 'open:' .. game) == 1
if was_open and redis.call('HINCRBY', race, 'open_games', -1) == 0 then
  redis.call('ZADD', deadlines, 'XX', 'LT', redis.call('TIME')[1] * 1000, code)
end
redis.call('SPUBLISH', race, 'changed')
return 1
