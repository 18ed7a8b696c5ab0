-- Lua as scenarios get it. Run by test_script_sandbox.c, which also writes the files read here.
firmware "walker.elf"

local function keys_of(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  return keys
end

local function problem_of(...)
  local ok, message = pcall(...)
  expect(ok):equals(false)
  return message
end

scenario("pairs goes by number, then text, then boolean, then age", function(game)
  local ordered = { -1.5, 0, 1, 2, 2.5, math.maxinteger - 1, math.maxinteger, "", "B", "a", "a\0", "ab",
    false, true, print, {}, function() end, game:save(), coroutine.create(print), {} }
  for _ = 1, 50 do
    local map, left = {}, table.move(ordered, 1, #ordered, 1, {})
    while #left > 0 do map[table.remove(left, math.random(#left))] = true end
    for i, key in ipairs(keys_of(map)) do expect(rawequal(key, ordered[i]), i):equals(true) end
  end
end)

scenario("next allows removal, nesting and starting in the middle", function()
  local map, seen = { a = 1, b = 2, c = 3, d = 4 }, ""
  expect({ next(map, "b") }):equals { "c", 3 }
  for key in next, map do
    map[key], map.c = nil, nil
    seen = seen .. key .. table.concat(keys_of(map)) .. " "
  end
  expect(seen):equals("abd bd d ")
  expect(next(map)):equals(nil)
  expect(keys_of(setmetatable({}, { __pairs = function() return ipairs { 7 } end }))):equals { 1 }
end)

scenario("sort keeps equal items in their order", function()
  for size = 0, 300, 23 do
    local items, numbers = {}, {}
    for i = 1, size do items[i], numbers[i] = { rank = math.random(5), place = i }, math.random(99) end
    table.sort(items, function(a, b) return a.rank < b.rank end)
    table.sort(numbers)
    expect(#items):equals(size)
    for i = 2, size do
      expect(items[i].rank * 1000 + items[i].place):at_least(items[i - 1].rank * 1000 + items[i - 1].place + 1)
      expect(numbers[i]):at_least(numbers[i - 1])
    end
  end
  expect(problem_of(table.sort, { 1, "a" })):contains("attempt to compare")
end)

scenario("no address is ever shown", function(game)
  local first = {}
  expect(tostring(first)):equals("table: #1")
  expect(("%d%% %s %-9s|%s"):format(5, print, first, game)):equals("5% function: #2 table: #1|game: #3")
  expect(tostring(setmetatable({}, { __tostring = function() return "own" end }))):equals("own")
  expect(problem_of(string.format, "%5p", first)):contains("no %p")
  expect(problem_of(string.format, "%", 1)):contains("invalid conversion")
end)

scenario("randomseed with no argument goes back to the seed", { seed = 5 }, function()
  local first = math.random(0)
  math.randomseed(6)
  expect(math.random(0)):differs(first)
  math.randomseed()
  expect(math.random(0)):equals(first)
end)

scenario("nothing reaches outside", function()
  for _, name in ipairs { "os", "debug" } do
    expect(_G[name]):equals(nil)
    expect(problem_of(require, name)):contains("not found")
  end
  expect(keys_of(io)):equals { "lines", "open", "write" }
  expect(keys_of(package)):equals { "loaded", "path" }
  expect(keys_of(string)):contains("rep")
  expect(rawget(string, "dump")):equals(nil)
  expect(select(2, load("\27Lua", "x", "b"))):contains("binary chunk")
  expect(problem_of(io.write, "x")):contains("cannot write")
  for _, mode in ipairs { "w", "a", "r+" } do
    expect(problem_of(io.open, "new.txt", mode)):contains("cannot write")
  end
  expect(problem_of(setmetatable, {}, { __gc = print })):contains("no __gc")
end)

scenario("helpers are found beside the script", function()
  expect(require("_helper")):equals { name = "_helper" }
  expect(rawequal(require("_helper"), package.loaded._helper)):equals(true)
  expect(require("_été x.quiet")):equals(true)
  expect(require("./_été x/../_helper").name):equals("./_été x/../_helper")
  package.path = package.path .. ";;_été x/?.lua"
  expect(require("quiet")):equals(true)
  expect(dofile("_helper.lua")):equals {}
  expect(loadfile("_été x/global.lua", "t", { x = 3 })()):equals(3)
  expect(select(2, loadfile("absent.lua"))):contains("absent.lua: cannot read")
  expect(load("return 1 + 1")()):equals(2)
end)

scenario("files can be read, as Windows saves them too", function()
  local lines = {}
  for line in io.lines("data.txt") do lines[#lines + 1] = line end
  expect(lines):equals { "one", "2 0x10", "last" }
  local file <close> = assert(io.open("data.txt"))
  expect({ file:read("L", "n", "*n", 2, "a", "a", "l") }):equals { "one\n", 2, 16, "\nl", "ast", "" }
  expect({ file:seek("set", 1), file:read(), file:seek("end"), file:read(1) }):equals { 1, "ne", 15 }
  expect(#io.open("data.txt", "rb"):read("a")):equals(20)
  expect(io.open("data.txt"):read("n")):equals(nil)
  expect(problem_of(file.read, file, "x")):contains("invalid format")
  file:close()
  expect(problem_of(file.lines, file)):contains("closed file")
  expect(io.open("absent.txt")):equals(nil)
  expect(problem_of(io.lines, "absent.txt")):contains("absent.txt: cannot read")
end)

scenario("pcall and xpcall still catch a script's own errors", function(game)
  expect({ xpcall(error, string.upper, "x") }):equals { false, "X" }
  local paused = coroutine.wrap(function() return xpcall(coroutine.yield, print, 1) end)
  expect({ paused(), paused(2) }):equals { 1, true, 2 }
  expect(problem_of(game.hold, game, "lefy")):contains("'left'")
  game:always("throws", function() error({ code = 4 }) end)
  expect(problem_of(game.run, game)):equals { code = 4 }
end)

scenario("matchers hold at their edges, and chain", function(game)
  expect(3):equals(3.0):differs("3"):at_least(3):at_most(3):between(3, 3):near(4, 1)
  expect(1.1):near(1, 0.1)
  expect(math.maxinteger):at_least(math.maxinteger):differs(math.maxinteger - 1)
  expect("a.b\0c"):contains(".b\0"):contains("")
  expect({ { 1 }, { 2 } }):contains({ 2 }):differs({ { 1 }, { 2 }, 3 }):differs({ { 1 } })
  expect({ a = 1 }):differs { b = 1 }
  game:run()
  expect({ game.vars.dot }):equals { { x = 10, state = "STANDING" } }
end)
