#!lua flags=allow-oom
-- Finish a race whose games have all ended, or whose time is up. Harmless at any other moment.
-- It runs even when Redis is full, since only a closed race ever frees its memory.
-- KEYS ends with each game's log, and ARGV with the games in the same order.
-- include clock
local race, endings, deadlines, clock_key = unpack(KEYS)
local code, keep_ms = unpack(ARGV)

local record, deadline, open_games, finished, set_back, outages = unpack(redis.call(
  'HMGET', race, 'record', 'deadline', 'open_games', 'finished_at', 'set_back', 'outages'))
local clock = read_clock(clock_key)
local now = time_in_race(clock, set_back)

if finished or not deadline then return 0 end
if open_games ~= '0' and now < tonumber(deadline) then return 0 end

local finished_at = math.min(now, deadline)
local function ending(...)
  return {'at', finished_at, 'finished_at', finished_at, 'record', record, ...}
end

local interrupted = is_interrupted(clock, outages) and 1 or 0
local race_ended = ending('ended', 'race', 'interrupted', interrupted)
for i = 3, #ARGV do
  local game, log = ARGV[i], KEYS[i + 2]
  local progress = redis.call('HGET', race, 'progress:' .. game)
  local progress_field = progress and {'progress:' .. game, progress} or {}
  for _, part in ipairs(progress_field) do table.insert(race_ended, part) end

  if redis.call('HDEL', race, 'open:' .. game) == 1 then
    local history = table.concat(redis.call('LRANGE', log, 0, -1), ',')
    redis.call('XADD', endings, '*',
      unpack(ending('ended', 'game', 'game', game, 'history', history, unpack(progress_field))))
  end
  redis.call('PEXPIRE', log, keep_ms)
end
redis.call('XADD', endings, '*', unpack(race_ended))

redis.call('HSET', race, 'finished_at', finished_at, 'interrupted', interrupted)
redis.call('PEXPIRE', race, keep_ms)
redis.call('ZREM', deadlines, code)
redis.call('SPUBLISH', race, 'changed')
return 1
