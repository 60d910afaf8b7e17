-- Puts records, of which there is at least one, in the place of a log's, if that
-- ends on a running hash or '' is given. A pack ends on the same, so a repeat is safe.
--
-- No script may touch a key after emptying it. While its slot migrates, a Cluster
-- refuses commands on a key that is missing, and undoes nothing.
local log, expected_hash = KEYS[1], ARGV[1]

if expected_hash ~= '' then
  if string.sub(redis.call('LINDEX', log, -1) or '', 1, 8) ~= expected_hash then
    return 0
  end
  -- This changes nothing. It fails first if the right is missing, and a full Redis
  -- lets a script go on that has begun to write.
  redis.call('LTRIM', log, 0, -1)
end
for from = 2, #ARGV, 1000 do
  redis.call('RPUSH', log, unpack(ARGV, from, math.min(from + 999, #ARGV)))
end
redis.call('LTRIM', log, 1 - #ARGV, -1)
return 1
