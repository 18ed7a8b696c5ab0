-- Enumerators, constants and macros of firmware/tests/callee.cpp.
firmware "../../../../build/firmware/tests/callee.elf"
local WITH_TYPES = { types = { "../../../../build/firmware/tests/callee.o" } }

local function complaint(action) return (select(2, pcall(action))) end

scenario("reads constants by name", WITH_TYPES, function(game)
  local vars = game.vars
  expect { vars.CAVE, vars["Stage::FOREST"], vars.MOST_BOMBS, vars.Right }:equals { -1, 4, 300, 1 }
  expect { vars.GRAVITY, vars.FRICTION, vars.LOWEST }:equals { 0.25, -1.5, -70000 }
  expect { vars.REACH, vars["Hero::REACH"], vars["Map::WIDTH"] }:equals { 40000, 40000, 200 }
  expect(vars.ARENA):equals { x = -1, y = 2, width = 3, height = 4 }
  game:run()
  vars.stage = vars.CAVE
  expect(vars.stage):equals("CAVE")
end)

scenario("says what else a name is", WITH_TYPES, function(game)
  local vars = game.vars
  expect(complaint(function() return vars.WIDTH end)):contains("ambiguous"):contains("Map::WIDTH")
  expect(complaint(function() return vars.GRAVTY end)):contains("did you mean 'GRAVITY'?")
  expect(complaint(function() return vars.ARENA.widht end)):contains("did you mean 'width'?")
  expect(complaint(function() vars.GRAVITY = 1 end)):contains("is the constant 0.25")
  local said = complaint(function() return vars.FULL_HEARTS end)
  expect(said):contains("is a macro, #define FULL_HEARTS 3 (callee.cpp:")
  expect(said:find("volatile")):equals(nil)
  expect(complaint(function() return vars.NOINLINE end)):contains("(program.h:")
  expect(complaint(function() return vars.stage == game.vars.CAVE end)):contains('write "CAVE"')
  expect(complaint(function() return game.vars.CAVE ~= vars.stage end)):contains('write "CAVE"')
end)

scenario("says how to get what link-time optimisation dropped", function(game)
  expect(game.vars.FOREST):equals(4)
  local found, said = pcall(function() return game.vars.GRAVITY end)
  expect(found and said == 0.25 or said:find("-ffat-lto-objects", 1, true) ~= nil):equals(true)
end)

scenario("prints a copy", function(game)
  game:run()
  local loop = { 1 }
  loop.again = loop
  print(game:copy("hero"), game:copy("row"), loop)
  expect(tostring(loop)):contains("table: #")
end)
