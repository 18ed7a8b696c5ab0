-- next(t) gives the first key in order, and soon, however the table has changed.
firmware "walker.elf"

local function filled(count)
  local t = {}
  for i = 1, count do t["k" .. i] = i end
  return t
end

local function least_key(t, top)
  for key = -top, top do
    if rawget(t, key) ~= nil then return key end
  end
end

scenario("empties a large table in proportion to its size", { step_limit = 600000 }, function()
  local t, count, last = filled(12000), 0, ""
  while next(t) do
    local key = next(t)
    assert(key > last)
    t[key], count, last = nil, count + 1, key
  end
  expect(count):equals(12000)
end)

scenario("serves a work list that grows while it is emptied", { step_limit = 3000000 }, function()
  local t, count = {}, 0
  for i = 1, 12000 do t[i * 4] = 3 end
  for _ = 1, 48000 do
    local key, left = next(t)
    t[key], count = nil, count + 1
    if left > 0 then t[key - 1] = left - 1 end
  end
  expect({ count, next(t) }):equals { 48000 }
end)

scenario("agrees with a plain search after any changes", function()
  local TOP = 150
  local changes = {
    function(t, key) t[key] = true end,
    function(t, key) t[key + 0.0] = true end,
    function(t, key) rawset(t, key, false) end,
    function(t, key) table.move({ 1 }, 1, 1, key, t) end,
    function(t, key) t[key] = nil end,
    function(t) t[next(t) or 0] = nil end,
  }
  for _ = 1, 5 do
    local t = {}
    for key = 1, 100 do t[key] = true end
    for _ = 1, 1000 do
      changes[math.random(#changes)](t, math.random(-TOP, TOP))
      local key = next(t)
      assert(key == least_key(t, TOP) and math.type(key or 0) == "integer")
    end
  end
end)

scenario("leaves no metatable to be seen, and respects the script's own", function()
  local t = filled(100)
  expect((next(t))):equals("k1")
  expect(getmetatable(t)):equals(nil)
  local own = { __newindex = rawset }
  setmetatable(t, own).a = 1
  expect((next(t))):equals("a")
  expect(getmetatable(t) == own and next(own)):equals("__newindex")
end)

scenario("sees what a snapshot puts back in the memo", function(game)
  for key = 1, 100 do game.memo[key] = true end
  local saved = game:save()
  for _ = 1, 10 do game.memo[next(game.memo)] = nil end
  game:restore(saved)
  expect((next(game.memo))):equals(1)
end)
