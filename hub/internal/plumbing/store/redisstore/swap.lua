-- Sets a value if it is the expected one. '' stands for no value. Finding the
-- new value already there is a success, which makes a repeat safe.
local key, old, new = KEYS[1], ARGV[1], ARGV[2]

local there = redis.call('GET', key) or ''
if there == new then
  return 1
elseif there ~= old then
  return 0
elseif new == '' then
  redis.call('DEL', key)
else
  redis.call('SET', key, new)
end
return 1
