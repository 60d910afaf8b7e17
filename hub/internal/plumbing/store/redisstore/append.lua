-- Appends to a log whose running hash is the expected one. The client runs a
-- script again after a lost reply, so finding the same record at the same place
-- is a success. If another node listens, this announces the record, or with no
-- command to publish by leaves that to the caller.
local log = KEYS[1]
local expected_hash, index, record = ARGV[1], ARGV[2], ARGV[3]
local publish, count, own_subscriptions = ARGV[4], ARGV[5], tonumber(ARGV[6])
local conflict, stored, to_be_announced = 0, 1, 2

local last = redis.call('LINDEX', log, -1)
local follows = (last and string.sub(last, 1, 8) or '') == expected_hash
-- Behind a pack, a record lies before its index.
if not follows and last ~= record and redis.call('LINDEX', log, index) ~= record then
  return conflict
end
local others_listen = redis.call('PUBSUB', count, log)[2] > own_subscriptions
if follows then
  redis.call('RPUSH', log, record)
end
if others_listen and publish == '' then
  return to_be_announced
elseif others_listen and follows then
  redis.call(publish, log, index .. ' ' .. record)
end
return stored
