-- Appends to a log whose running hash is the expected one, and announces it.
-- The client runs a script again after a lost reply, so finding the same
-- record at the same place is a success.
local log = KEYS[1]
local expected_hash, index, record = ARGV[1], ARGV[2], ARGV[3]

local last = redis.call('LINDEX', log, -1)
if (last and string.sub(last, 1, 8) or '') == expected_hash then
  redis.call('RPUSH', log, record)
  redis.call('PUBLISH', log, index .. ' ' .. record)
  return 1
end
return redis.call('LINDEX', log, index) == record and 1 or 0
