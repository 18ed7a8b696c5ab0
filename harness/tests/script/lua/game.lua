-- The game's calls, on firmware/tests/walker.c. Run by test_script_game.c.
firmware "walker.elf"

local FRAME = 256000

scenario("starts paused at power-on", function(game)
  expect({ game.frame, game.cycle, game.serial, game.screen:lit() }):equals { 0, 0, "", 0 }
  expect(game.last_frame):equals(nil)
  expect(game.eeprom[100]):equals(255)
end)

scenario("runs by frames and by time", function(game)
  game:run()
  game:run(0)
  game:run(4.0)
  expect(game.frame):equals(5)
  expect(game.last_frame.period):near(FRAME, 8)
  local cycle = game.cycle
  game:run_ms(1500)
  expect(game.cycle - cycle):near(1500 * 16000, 4)
end)

scenario("holds, releases and taps", function(game)
  game:hold("right")
  game:hold("UP", "b")
  game:run(5)
  expect(game.vars.dot):equals { x = 15, state = "WALKING" }
  game:release("right", "b")
  expect(game.held):equals { up = true, down = false, left = false, right = false, a = false, b = false }
  game:tap("left")
  expect({ game.vars.dot.x, game.frame, game.held.left, game.held.up }):equals { 14, 7, false, true }
  game:release()
  expect(game.held.up):equals(false)
end)

scenario("run_until tests first, and counts the frames", function(game)
  expect(game:run_until(function() return true end, { within = 0 })):equals(0)
  game:hold("right")
  expect(game:run_until(function(it) return it.vars.dot.x == 17 end, { within = 7 })):equals(7)
end)

scenario("run_to stops on entering the function", function(game)
  game:run(2)
  game:run_to("walk")
  expect({ game.frame, game.vars.frames, game.vars.busy }):equals { 2, 3, 1 }
  expect(game:run_to("walk")):equals(1)
  game:run()
  expect(game.frame):equals(4)
end)

scenario("plays keys, and gives them back", function(game)
  game:play "3 right\n2\n"
  expect({ game.vars.dot.x, game.frame, game.inputs.frames }):equals { 13, 5, 5 }
  expect(tostring(game.inputs)):equals("# ardujig keys 1\n3 right\n2\n")
  game.inputs:save("made/right.keys")
  game:play("made/right.keys")
  game:play(game.inputs)
  expect(game.vars.dot.x):equals(22)
  game:play "160ms\n"
  expect(game.frame):between(29, 30)
end)

scenario("peeks, pokes, casts and copies", function(game)
  game:run()
  local address = game:address("dot.x")
  game:poke(address, 40)
  expect(game:peek(address)):equals(40)
  expect(game:cast(address, "u8[2]")[0]):equals(40)
  expect(game:copy("dot").x):equals(40)
end)

scenario("names the variables of a HEX file", {
  firmware = "walker.hex",
  vars = { first = { at = 0x100, type = "u8" } },
}, function(game)
  game:run()
  expect(game.vars.first):equals(game:peek(0x100))
  expect(game.size.ram):between(1024, 1100)
  expect(game.size.flash):between(500, 2000)
end)

scenario("a reset keeps the EEPROM and the counts", function(game)
  game:hold("right")
  game:run(3)
  game:release()
  game:tap("a")
  expect(game.serial):equals("saved\n")
  expect({ game.eeprom[100], #game.eeprom }):equals { 13, 1024 }
  game:save_eeprom("saved.bin")
  game:reset()
  expect(game.screen:lit()):equals(0)
  game:run()
  expect({ game.vars.saved, game.vars.dot.x, game.frame }):equals { 13, 10, 6 }
  game.eeprom[100] = 77
  game:reset()
  game:run()
  expect(game.vars.saved):equals(77)
end)

scenario("starts from an EEPROM image", { eeprom = "saved.bin" }, function(game)
  expect(game.eeprom[100]):equals(13)
end)

scenario("starts from a filled EEPROM", { eeprom = 2 }, function(game)
  expect({ game.eeprom[0], game.eeprom[1023] }):equals { 2, 2 }
end)

scenario("starts from a random EEPROM", { eeprom = "Random" }, function(game)
  local seen = {}
  for address = 0, 1023 do seen[game.eeprom[address]] = true end
  local count = 0
  for _ in pairs(seen) do count = count + 1 end
  expect(count):at_least(200)
end)

local function read_fx(game, address)
  game:run()
  game.vars.fx_address = address
  game:run()
  return game.vars.fx_byte
end

scenario("reads FX data", { flash = "saved.bin" }, function(game)
  expect(read_fx(game, 0x1000000 - 1024 + 100)):equals(13)
end)

scenario("reads FX saves", { flash = { data = "made/right.keys", save = "saved.bin" } }, function(game)
  expect(read_fx(game, 0xFFF000 + 100)):equals(13)
  expect(read_fx(game, 0xFFEF00)):equals(("#"):byte())
end)

scenario("sees the LED and hears the speaker", function(game)
  game:run()
  expect(game.led):equals { red = 0, green = 0, blue = 0 }
  expect(game.tone):equals(nil)
  game.vars.humming = true
  game:run(3)
  expect(game.led):equals { red = 255, green = 0, blue = 0 }
  expect(game.tone):near(1000, 1)
  game:record_sound("hum.wav", function() game:run_ms(100) end)
  local wav = assert(io.open("hum.wav", "rb")):read("a")
  expect(wav:sub(1, 4)):equals("RIFF")
  expect(#wav):near(44 + 2 * 3200, 4)
end)

scenario("a screen is an unchanging copy", function(game)
  game:run()
  local before = game.screen
  game:tap("right")
  expect({ before:pixel(10, 1), before:pixel(11, 1), before:lit() }):equals { true, false, 2 }
  expect(game.screen):differs(before)
  local part = game.screen:region(10, 0, 3, 4)
  expect({ part.width, part.height, part:shade(1, 1), part:lit() }):equals { 3, 4, 255, 2 }
  expect(part):equals(before:region(9, 0, 3, 4))
  part:save("dot.png")
  expect({ before:find("dot.png") }):equals { 9, 0 }
  expect({ game.screen:find(part) }):equals { 10, 0 }
  expect(before:region(20, 0, 50, 50):find("dot.png")):equals(nil)
  before:save("large.png", 3)
  expect(before):matches("large.png")
end)

scenario("greyscale blends planes", function(game)
  game:run()
  game.vars.blinking = true
  local screen = game:greyscale(2)
  expect({ game.frame, screen:shade(10, 0), screen:shade(10, 2) }):equals { 3, 255, 0 }
  expect(screen:shade(10, 1)):near(128, 1)
  game:greyscale()
  expect(game.frame):equals(6)
end)

scenario("lists writes, changed or not, with their writer", function(game)
  game:run()
  local inner
  local outer = game:writes("frames", function()
    game:run(2)
    game:hold("a")
    inner = game:writes({ eeprom = { 100, 100 } }, function() game:run(2) end)
  end)
  expect({ #outer, outer[1].value, outer[4].value }):equals { 4, 2, 5 }
  expect(outer[1].address):equals((game:address("frames")))
  expect(outer[1].where):contains("play_frame (walker.h:")
  expect(outer[2].cycle - outer[1].cycle):near(FRAME, 8)
  expect({ #inner, inner[2].address, inner[2].value }):equals { 2, 100, 10 }
  expect(pcall(game.writes, game, "frames", error)):equals(false)
  game:run()
end)

scenario("a snapshot holds the machine, the buttons and the memo", function(game)
  local memo = game.memo
  game:always("counts", function() memo.count = (memo.count or 0) + 1 return true end)
  game:hold("right")
  game:run(2)
  local snapshot, screen = game:save(), game.screen
  game:run(3)
  local later = { game.cycle, game.vars.dot.x, memo.count, game.screen }
  memo.extra = true
  game:release()
  game:restore(snapshot)
  expect({ game.frame, game.screen, memo }):equals { 2, screen, { count = 2 } }
  game:run(3)
  expect({ game.cycle, game.vars.dot.x, memo.count, game.screen }):equals(later)
end)

local function any_value(depth)
  local makers = {
    function() return math.random(2) == 1 end,
    function() return math.random(0) >> math.random(0, 63) end,
    function() return -math.random(300) end,
    function() return math.random() * 1e9 end,
    function() return ("\0\6x"):rep(math.random(0, 60)) end,
    function()
      local made = {}
      for _ = 1, math.random(0, 6) do made[any_value(0)] = any_value(depth - 1) end
      return made
    end,
  }
  return makers[math.random(depth > 0 and 6 or 5)]()
end

scenario("any plain data comes back from a snapshot", function(game)
  for _ = 1, 300 do
    local data = { any_value(3), math.mininteger, 2.0, any_value(3) }
    game.memo = { data = data }
    game:restore(game:save())
    expect(rawequal(game.memo.data, data)):equals(false)
    expect(game.memo.data):equals(data)
    expect(math.type(game.memo.data[3])):equals("float")
  end
end)

scenario("snapshots that are dropped do not count against the limit", function(game)
  game.memo.ballast = ("x"):rep(500000)
  for _ = 1, 600 do game:save() end
  expect(collectgarbage("count")):at_most(10000)
end)

scenario("budgets add up, and can be lifted", function(game)
  game:run(2)
  game:budget { work = FRAME * 0.2 + 0.5, stack = 100 }
  game:run()
  game:budget { work = false }
  game.vars.burden = 10000
  game:run()
  game:budget { period = 1 }
  game:budget {}
  game:run()
  expect(game.last_frame.work):between(70000, 80000)
end)

scenario("allowed faults and warnings can be read", { allow = "bad-write" }, function(game)
  game:run()
  expect(game.warnings):equals {}
  game:poke(game:address("stray_read"), 0x4000, "u16")
  game:poke(game:address("stray_write"), 0x4000, "u16")
  game:run(3)
  local read, write = table.unpack(game.warnings)
  expect({ read.kind, read.count, write.kind }):equals { "bad-read", 3, "bad-write" }
  expect(write.where):contains("play_frame (walker.h:")
  expect(write.message):contains(write.where)
end)

scenario("frame_end and work_while", { frame_end = "play_frame", work_while = "busy" }, function(game)
  game:run()
  game.vars.frozen = true
  game.vars.burden = 1000
  game:run(2)
  expect(game.vars.frames):equals(3)
  expect(game.last_frame.work):between(4000, 4300)
end)

scenario("takes types from other files", { firmware = "walker.hex", types = { "walker.elf" } }, function(game)
  game:poke(0x200, 7)
  expect(game:cast(0x200, "uint8_t[1]")[0]):equals(7)
end)

scenario("a coroutine can drive the game while rules are checked", function(game)
  local checked = 0
  game:always("made of expectations", function() checked = checked + 1 expect(checked):equals(game.frame) end)
  local step = coroutine.wrap(function()
    while true do coroutine.yield(game:run()) end
  end)
  step()
  game:run_ms(40)
  step()
  expect(checked):equals(4)
end)
