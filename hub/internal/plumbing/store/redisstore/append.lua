-- Appends to a log whose running hash is the expected one, and announces it if
-- another node listens. The client runs a script again after a lost reply, so
-- finding the same record at the same place is a success.
local log = KEYS[1]
local expected_hash, index, record = ARGV[1], ARGV[2], ARGV[3]
local publish, count, own_subscriptions = ARGV[4], ARGV[5], tonumber(ARGV[6])

local last = redis.call('LINDEX', log, -1)
if (last and string.sub(last, 1, 8) or '') == expected_hash then
  local others_listen = redis.call('PUBSUB', count, log)[2] > own_subscriptions
  redis.call('RPUSH', log, record)
  if others_listen then
    redis.call(publish, log, index .. ' ' .. record)
  end
  return 1
end
-- Behind a pack, a record lies before its index.
return (last == record or redis.call('LINDEX', log, index) == record) and 1 or 0
