#!lua flags=no-writes
-- Return the wall clock of whichever node holds KEYS[1] now.
return redis.call('TIME')
