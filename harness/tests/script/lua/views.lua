-- game.vars and its kin, on firmware/tests/symbols/. The expected values are those of the sources.
local built = "../../../../build/firmware/tests/"

local function refuses(message, action)
  local ok, problem = pcall(action)
  expect(ok, message):equals(false)
  expect(problem):contains(message)
end

local function on_shapes(name, body, build)
  local options = { firmware = built .. "symbols/shapes-" .. (build or "dwarf4") .. ".elf" }
  scenario(name, options, function(game)
    game:run(1)
    body(game, game.vars)
  end)
end

for _, build in ipairs { "dwarf2", "dwarf4", "dwarf5", "lto" } do
  on_shapes("reads every shape from " .. build, function(_, vars)
    expect(vars.hero):equals {
      x = -300, y = 48, pose = "JUMPING", lives = 5, tilt = -3, straddling = 777,
      is_grounded = true, name = "Ada", both = 0x1234, halves = { 0x34, 0x12 },
    }
    expect(vars.hero.straddling):equals(777)
    expect(vars.grid[1][2]):equals(-6)
    expect({ #vars.grid, #vars.grid[0] }):equals { 2, 3 }
    expect({ vars.score, vars.wide, vars.medium }):equals { 4000000000, -5000000000, 0x123456 }
    expect({ vars.gravity, vars.is_paused }):equals { 0.25, true }
    expect(vars.saved_level, "in blank EEPROM"):equals(255)
    expect(vars.sprites[1].rows[2]):equals(6)
    expect(vars.title):equals("Shapes")
    expect(vars.bag.items[1]):equals(22)
    expect({ vars["shapes.c:timer"], vars["second.c:timer"] }):equals { 1, 509 }
    expect(vars["step::count"]):equals(9)
    refuses("'count' is ambiguous", function() return vars.count end)
  end, build)
end

on_shapes("a view is live and a copy is not", function(game, vars)
  local hero, before = vars.hero, game:copy(vars.hero)
  game:poke(game:address("hero.y"), -2, "i16")
  expect({ hero.y, before.y, game:copy("hero.y") }):equals { -2, 48, -2 }
  expect(hero == vars.hero and hero ~= vars.rival and hero ~= vars):equals(true)
end)

on_shapes("follows pointers into RAM and flash", function(game, vars)
  expect(vars.list.next.value):equals(20)
  expect(vars["list->next->value"]):equals(20)
  expect(vars.list.next.next):equals(nil)
  expect(vars.list == vars.head):equals(true)
  expect({ vars.sprite.width, vars.sprite[-1].width, vars["sprite[0].rows[1]"] }):equals { 16, 8, 5 }
  expect({ vars.tune[2], tostring(vars.caption), vars.action }):equals { 9, "Shapes", "step" }
  expect(game:cast(vars.anything, "hero_t").x):equals(-300)
  expect(vars.list):equals((game:address("head")))
  expect(tostring(vars.list)):equals(("0x%04X"):format((game:address(vars.list))))

  local old = vars.list
  vars.list = vars.tail
  expect({ old.value, vars.list.value, vars["list->value"] }):equals { 10, 20, 20 }
  vars.list = old
  expect(vars["list->value"]):equals(10)
  vars.caption = vars.hero.name
  expect(vars.caption):equals("Ada")
  vars.action = "second_tick"
  game:run(1)
  expect(vars["second.c:timer"]):equals(500 + 3 * 9)

  vars.list = nil
  refuses("list: the node_t * is null", function() return vars["list.value"] end)
  refuses("cannot be indexed", function() return vars.anything[1] end)
  refuses("only declares it", function() return vars.hidden.value end)
  refuses("has no known length", function() return #vars.tune end)
  refuses("leads outside flash", function() return vars.tune[-9000] end)
  vars.tune = game:address("hero.halves[1]")
  refuses("could be in RAM or in flash", function() return vars.tune[0] end)
end)

on_shapes("assigns within each type's range", function(game, vars)
  local hero = vars.hero
  hero.tilt, hero.straddling, hero.pose, hero.is_grounded = -8, 1023, "SLEEPING", false
  hero.name, hero.x = "Grace!", 7.0
  hero.name[0] = "T"
  expect(hero):equals {
    x = 7, y = 48, pose = "SLEEPING", lives = 5, tilt = -8, straddling = 1023,
    is_grounded = false, name = "Trace!", both = 0x1234, halves = { 0x34, 0x12 },
  }
  hero.pose, vars.gravity, vars.saved_level = 42, -3, 9
  expect({ hero.pose, vars.gravity, game.eeprom[0] }):equals { 42, -3.0, 9 }

  for message, change in pairs {
    ["hero.lives: 8 does not fit in uint8_t : 3, which holds 0 to 7"] = { lives = 8 },
    ["-32769 does not fit in int16_t"] = { x = -32769 },
    ["1.5 is not a whole number"] = { x = 1.5 },
    ["1e+30 does not fit"] = { x = 1e30 },
    ["hero.x must be a number, not \"1\""] = { x = "1" },
    ["must be true or false"] = { is_grounded = "yes" },
    ["did you mean 'WALKING'?"] = { pose = "walkin" },
    ["choose from SLEEPING, WALKING, JUMPING"] = { pose = "FLYING" },
    ["7 characters do not fit"] = { name = "Babbage" },
    ["must be a string or a table"] = { name = 1 },
    ["index 2 is outside"] = { halves = { 1, 2, 3 } },
    ["has no member 'z'"] = { both = 0, z = 1 },
  } do
    refuses(message, function() vars.hero = change end)
  end
  expect(hero.both, "after assignments that failed half way"):equals(0x1234)
  refuses("does not fit in float", function() vars.gravity = 1e39 end)
  refuses("is in flash", function() vars.music[0] = 1 end)
  refuses("node_t cannot be assigned to hero_t", function() vars.hero = vars.head end)
  refuses("has no known length", function() vars.bag = { items = { 1 } } end)

  vars.rival = hero
  expect(vars.rival):equals(hero)
  vars.grid = { { 9, 8 }, { [0] = 7, [2] = 6 } }
  expect(vars.grid):equals { { 9, 8, 3 }, { 7, -5, 6 } }
end)

on_shapes("goes through parts in order, and prints them", function(_, vars)
  local function listed(view)
    local parts = {}
    for key, value in pairs(view) do parts[#parts + 1] = key .. "=" .. tostring(value) end
    return table.concat(parts, " ")
  end
  expect(listed(vars.grid)):equals("0={ 1, 2, 3 } 1={ -4, -5, -6 }")
  expect(listed(vars.sprite)):equals("width=16 rows={ 4, 5, 6 }")
  expect(listed(vars)):contains("gravity=0.25")
  vars.hero.name = "\"\n"
  expect(tostring(vars.hero)):contains('pose = JUMPING, lives = 5, tilt = -3, straddling = 777, '
    .. 'is_grounded = true, name = "\\"\\x0A"')
  expect(tostring(vars.tail)):equals("{ value = 20, next = 0x0000 }")
  expect(tostring(vars.music):sub(-8)):equals("0, ... }")
  expect(tostring(vars)):equals("game.vars")
  refuses("with pairs, not ipairs", function() for _ in ipairs(vars.grid) do vars.score = 0 end end)
  refuses("an index of grid must be a whole number", function() return vars.grid[0.5] end)
  refuses("game:peek takes an address", function() return vars[0x100] end)
  refuses("game.vars is not a variable", function() return #vars end)
end)

on_shapes("peeks, pokes and casts", function(game, vars)
  game:poke(0xA00, -1.5, "f32")
  expect({ game:peek(0xA00, "u32"), game:peek(0xA03), game:peek(0xA03, "i8") }):equals { 0xBFC00000, 0xBF, -65 }
  game:poke({ eeprom = 20 }, 0x180, "u16")
  expect(game:peek({ eeprom = 20 }, "SQ7x8")):equals(1.5)
  expect(game:cast({ flash = game:address("music") }, "u8[3]")):equals { 7, 8, 9 }
  expect(game:cast("hero.y", "node_t").value):equals(48)
  expect(game:cast(vars.hero, "i16")):equals(-300)
  expect({ game:address(vars.sprites[1]) }):equals { game:address("sprites") + 4, 4, "flash" }
  expect({ game:address { eeprom = { from = 2, to = 5 } } }):equals { 2, 4, "eeprom" }
  expect({ game:address { ram = { 0x100, 0x100 } } }):equals { 0x100, 1, "ram" }

  refuses("256 does not fit in u8", function() game:poke(0xA00, 256) end)
  refuses("u16 at 0x0AFF does not fit in RAM", function() game:peek(0xAFF, "u16") end)
  refuses("from 0 to 2815", function() game:peek(0x800100) end)
  refuses("is not a single number", function() game:peek(0x100, "hero_t") end)
  refuses("unknown memory 'rom'", function() game:peek { rom = 1 } end)
  refuses("in one of ram, eeprom or flash", function() game:peek {} end)
  refuses("from 5 to", function() game:address { ram = { 5, 4 } } end)
  refuses("a variable's name in quotes", function() game:writes(vars.hero.y, print) end)
end)

on_shapes("run_to stops once a call, past what was moved out of the loop", function(game, vars)
  for frame = 1, 3 do
    game:run_to("count_up")
    expect({ game.frame, vars["count_up::count"] }):equals { frame, 2 * frame }
  end
end)

scenario("names the addresses of a HEX file", {
  firmware = built .. "symbols/shapes-dwarf4.hex",
  vars = {
    lives = { at = 0xA00 },
    row = { at = 0xA00, type = "i16[2]" },
    saved = { at = { eeprom = 16 }, type = "bool" },
  },
}, function(game)
  game.vars.row = { 0x103, -1 }
  expect({ game.vars.lives, game.vars["row[1]"], game.vars.saved }):equals { 3, -1, true }
  refuses("did you mean 'lives'?", function() return game.vars.lifes end)
  refuses("choose from u8, i8", function() game:peek(0x100, "hero_t") end)
end)

local classes = built .. "symbols/classes-lto.elf"

scenario("finds C++ names after link-time optimisation", { firmware = classes }, function(game)
  local vars = game.vars
  refuses("is null", function() return vars.world.pilot end)
  game:run(4)
  expect({ vars["home::goals"], vars["away::goals"], vars["fly::turns"], vars.hidden }):equals { 4, 8, 4, 20 }
  expect({ vars.phase, vars.total, vars.ship.launched }):equals { "Flying", 1200, 28 }
  expect({ vars["World::ship"].speed, vars.world.pilot.angle }):equals { 2.0, -1.0 }
  expect(game:cast(vars.ship, "i16")):equals(12)
  expect(game:cast("ship.fuel", "UQ6x2")):equals(3.0)
  vars.ship.angle = 0.501
  expect(vars["ship.angle.value"]):equals(128)
  refuses("which holds -128 to 127.99609375", function() vars.ship.angle = 128 end)
  refuses("\"away::goals\" or \"home::goals\"", function() return vars.goals end)
  refuses("optimised away", function() return vars.only_written end)
  -- Only older compilers lose these.
  if pcall(function() return vars.ship.x end) then
    expect({ vars.ship.x, vars.ship.fuel }):equals { 12, 3.0 }
  else
    refuses("-ffat-lto-objects", function() return vars.ship.x end)
    refuses("lost the format", function() return vars.ship.fuel end)
  end
end)

scenario("takes lost types from object files", {
  firmware = classes,
  types = { built .. "symbols/objects" },
}, function(game)
  game:run(4)
  expect(game.vars.ship):equals { x = 12, y = 0, speed = 2.0, angle = -1.0, fuel = 3.0 }
  expect(game.vars.world.pilot.x):equals(12)
  expect(game:cast(game.vars.ship, "Body").x):equals(12)
end)

scenario("reads a sketch built on the Arduino core", { firmware = built .. "sketch.elf" }, function(game)
  game:run(2)
  game:hold("right")
  game:run(9)
  expect({ game.vars.frameCount, game.vars.runner.x, game.vars["loop::untilReport"] }):equals { 11, 10 + 9 * 3, 9 }
  expect(game.serial):equals("sketch ready\r\nframe 10\r\n")
end)

scenario("run_to stops once for a function that opens with a loop", { firmware = classes }, function(game)
  for frame = 0, 2 do
    game:run_to("send_canvas")
    expect(game.frame):equals(frame)
  end
end)
