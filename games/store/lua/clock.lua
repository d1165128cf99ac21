-- The time by which races run. Other scripts include this one.
--
-- Redis's TIME is a wall clock, which can be set back. Each shard's clock adds up how far that has
-- happened, and a race adds whatever has come to that sum since its start. The hash also counts
-- the outages, so a race knows that it has been through one if the count has risen.
local OUTAGE_MS = 30000

local function read_clock(key)
  local time = redis.call('TIME')
  local wall = time[1] * 1000 + math.floor(time[2] / 1000)
  local seen, set_back, served, outages, resumed =
    unpack(redis.call('HMGET', key, 'seen', 'set_back', 'served', 'outages', 'resumed'))
  set_back = tonumber(set_back or 0)
  if seen and wall < tonumber(seen) then set_back = set_back + seen - wall + 1 end
  local is_away = served and wall + set_back - served > OUTAGE_MS
  return {
    wall = wall,
    set_back = set_back,
    outages = (outages or 0) + (is_away and 1 or 0),
    -- When the latest outage ended, which is now if it has not yet.
    resumed = is_away and wall + set_back or tonumber(resumed or 0),
  }
end

-- Make sure that no later reading gives an earlier time.
local function save_clock(key, clock)
  redis.call('HSET', key, 'seen', clock.wall, 'set_back', clock.set_back)
end

-- Record that a web process is serving, which ends any outage.
local function save_serving(key, clock)
  save_clock(key, clock)
  redis.call('HSET', key, 'served', clock.wall + clock.set_back, 'outages', clock.outages,
    'resumed', clock.resumed)
end

local function time_in_race(clock, set_back_at_start)
  return clock.wall + math.max(0, clock.set_back - (set_back_at_start or 0))
end

local function is_interrupted(clock, outages_at_start)
  return clock.outages > tonumber(outages_at_start or 0)
end
