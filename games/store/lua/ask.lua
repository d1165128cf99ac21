-- Return a job's answer if there is one. Otherwise see that it is queued, or say why it cannot be.
local answers, alive, lane, pending = unpack(KEYS)
local job_id, job, most_queued, patience_ms = unpack(ARGV)

local answer = redis.call('HGET', answers, job_id)
if answer then return answer end
if redis.call('EXISTS', alive) == 0 then return 'solver_away' end
if redis.call('EXISTS', pending) == 1 then return false end
if redis.call('LLEN', lane) >= tonumber(most_queued) then return 'solver_busy' end

-- The mark lapses, so a job that died with its solver is queued again by the next to ask.
redis.call('SET', pending, 1, 'PX', patience_ms)
redis.call('RPUSH', lane, job)
redis.call('PEXPIRE', lane, patience_ms)
return false
