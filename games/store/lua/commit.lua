-- Append one action to a game, if it is open and nothing else got there first.
-- Returns the action's time in milliseconds since the start, or the reason for refusing it.
-- include clock
local race, log, endings, deadlines, clock_key = unpack(KEYS)
local code, game, seq, action, progress, outcome = unpack(ARGV)

local opens_at, starts_at, deadline, set_back =
  unpack(redis.call('HMGET', race, 'open:' .. game, 'starts_at', 'deadline', 'set_back'))
local clock = read_clock(clock_key)
local now = time_in_race(clock, set_back)

if not opens_at or now >= tonumber(deadline) then return 'game_over' end
if now < tonumber(opens_at) then return 'not_started' end
if redis.call('LLEN', log) + 1 ~= tonumber(seq) then return 'seq_gap' end

local at_ms = now - starts_at
progress = at_ms .. ' ' .. progress
save_clock(clock_key, clock)
redis.call('RPUSH', log, at_ms .. ' ' .. action)
redis.call('HSET', race, 'progress:' .. game, progress)

if outcome == 'ended' then
  redis.call('HDEL', race, 'open:' .. game)
  redis.call('XADD', endings, '*', 'ended', 'game', 'game', game, 'at', now,
    'record', redis.call('HGET', race, 'record'), 'progress:' .. game, progress,
    'history', table.concat(redis.call('LRANGE', log, 0, -1), ','))
  -- Should this process die before it closes the race, the worker will.
  if redis.call('HINCRBY', race, 'open_games', -1) == 0 then
    redis.call('ZADD', deadlines, clock.wall, code)
  end
end

redis.call('SPUBLISH', race, outcome .. ' ' .. game .. ' ' .. progress)
return at_ms
