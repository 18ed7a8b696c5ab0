-- game:call on firmware/tests/callee.cpp.
firmware "../../../../build/firmware/tests/callee.elf"

local function refuses(game, message, ...)
  local ok, said = pcall(game.call, game, ...)
  expect(ok, message):equals(false)
  expect(said):contains(message)
end

scenario("passes each kind of argument", function(game)
  game:run()
  local box = { x = -4, y = 0, width = 8, height = 8 }
  expect(game:call("collide", box, { x = 3, y = 7, width = 1, height = 1 }).result):equals(true)
  expect(game:call("collide", box, { x = 4, y = 7, width = 1, height = 1 }).result):equals(false)
  expect(game:call("collide", -4, 0, box).result):equals(true)
  expect(game:call("halve", -1.25).result):equals(-0.625)
  expect(game:call("opposite", "Left").result):equals("Right")
  expect(game:call("square").result):equals { x = 1, y = 2, width = 3, height = 3 }
  expect(game:call("grow", box, { 0 }).after)
    :equals { rect = { x = -4, y = 0, width = 9, height = 8 }, width = { 9 } }
  expect(game:call("grow", box, game.vars.row).after.width):equals { 9, 2, 3, 4 }
  expect(game:call("length", "four").result):equals(4)
  expect(game:call("length", nil).result):equals(255)
  expect(game:call("from_flash", game.vars.primes, 3).result):equals(7)
  expect(game:call("apply", "negate", 7).result):equals(-7)
  expect(game:call("Hero::hurt", { hearts = 9 }, 2).result):equals(7)
  game.vars.actor.speed = 6
  expect(game:call("stride", game.vars.actor).result):equals(6)
end)

scenario("finds a base class inside its object", {
  types = { "../../../../build/firmware/tests/callee.o" },
}, function(game)
  game:run()
  game.vars.boss = { x = 50, hearts = 20 }
  expect(game:call("hurt", game.vars.boss, 1).result):equals(19)
end)

scenario("counts the function's own cycles, wherever the game stands", function(game)
  game:run()
  for _ = 1, 40 do
    game:run_ms(1)
    expect(game:call("take_5000_cycles").cycles):equals(5000)
  end
  local before = game.cycle
  expect(game:call({ "take_5000_cycles", keep = true }).cycles):equals(5000)
  expect(game.cycle - before, "with the interrupts"):at_least(5200)
  expect(game:call("await_tick").cycles):between(8, 520)
end)

scenario("leaves the game as it was", function(game)
  game:run()
  local start, frames = game:save(), 0
  game:run(2)
  local cycle, inputs = game.cycle, game.inputs
  game:restore(start)
  game:always("counts", function()
    frames = frames + 1
    return true
  end)
  expect(game:call("hurt", game.vars.hero, 1).after.this.hearts):equals(2)
  game:call("draw")
  expect { game.vars.hero.hearts, game.frame, frames }:equals { 3, 1, 0 }
  game:run(2)
  expect { game.cycle, game.inputs }:equals { cycle, inputs }
  game:call { "draw", keep = true }
  game:run()
  expect { game.frame, frames, game.warnings }:equals { 5, 4, {} }
end)

scenario("keeps its effects when asked, and disturbs nothing else", { check = true }, function(game)
  game:run_to("keep_busy")
  for _ = 1, 60 do
    game:call({ "add_up", keep = true }, 2)
    game:call("add_up", 100)
    game:run_to("TIMER0_COMPA_vect")
    game:call({ "add_up", keep = true }, 0)
    game:run_ms(1)
  end
  game:run(2)
  expect(game.vars.total):equals(120)
  expect(game.vars.has_lost_registers):equals(false)
  expect(game.warnings):equals {}
  expect(game:last_write("total").where, "found by a replay"):contains("add_up")
end)

scenario("refuses what it could only get wrong", function(game)
  refuses(game, "run a frame first", "negate", 1)
  game:run()
  refuses(game, "is inlined wherever it is called; mark it __attribute__((used,", "inlined", 1)
  refuses(game, ".constprop", "cloned", 1, 2)
  refuses(game, "'twice' is ambiguous; name one of \"callee.cpp:", "twice", 1)
  refuses(game, "more than one copy; give the address of one", "largest")
  refuses(game, "takes '...'", "first_of", 1)
  refuses(game, "interrupt handler", "TIMER0_COMPA_vect")
  refuses(game, "no debug information", "__do_copy_data")
  refuses(game, "no function with debug information begins at 0x10", "0x10")
  refuses(game, "does not say how it returns its Guard", "make_guard")
  refuses(game, "did you mean 'negate'?", "negat", 1)
  refuses(game, "int16_t negate(int16_t x) takes 1 argument, not 0", "negate")
  refuses(game, "argument 1 of negate (x): 40000 does not fit", "negate", 40000)
  refuses(game, "Hero cannot be passed as", "collide", 1, 1, game.vars.hero)
  refuses(game, "has parts that a table cannot give", "stride", { speed = 1 })
  refuses(game, "do not fit in the game's free RAM", "length", ("x"):rep(2550))
  refuses(game, "did you mean 'keep'?", { "negate", kep = true }, 1)
  refuses(game, "keep must be true or false", { "negate", keep = 1 }, 1)

  local _, said = pcall(game.call, game, "twice", 1)
  local results = {}
  for name in said:gmatch('"(callee.cpp:%d+:twice)"') do
    results[#results + 1] = game:call(name, 20000).result
  end
  table.sort(results)
  expect(results):equals { 40000 - 65536, 40000 }
end)
