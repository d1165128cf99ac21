-- Finish a race whose games have all ended, or whose time is up. Harmless at any other moment.
-- KEYS ends with each game's log, and ARGV with the games in the same order.
local race, endings, deadlines = unpack(KEYS)
local code, keep_ms = unpack(ARGV)

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local record, deadline, open_games, finished =
  unpack(redis.call('HMGET', race, 'record', 'deadline', 'open_games', 'finished_at'))

if finished or not deadline then return 0 end
if open_games ~= '0' and now < tonumber(deadline) then return 0 end

local finished_at = math.min(now, deadline)
local function ending(...)
  return {'at', finished_at, 'finished_at', finished_at, 'record', record, ...}
end

local race_ended = ending('ended', 'race')
for i = 3, #ARGV do
  local game, log = ARGV[i], KEYS[i + 1]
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

redis.call('HSET', race, 'finished_at', finished_at)
redis.call('PEXPIRE', race, keep_ms)
redis.call('ZREM', deadlines, code)
redis.call('PUBLISH', race, 'changed')
return 1
