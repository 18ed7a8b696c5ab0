firmware "../../build/firmware/hat.elf"

local hat = require "_hat"

-- In 1/32 pixel a frame.
local TOP_SPEED, SLOWING, GENTLE_SLOWING = 64, 8, 4

-- The speeds fall evenly from the top to nothing; their sum is 9 pixels, or 17 when gentle.
local function height(slowing)
  return (TOP_SPEED + slowing) * (TOP_SPEED // slowing) // 2 // 32
end

scenario("a jump starts at top speed and slows", function(game)
  hat.start_in_the_open(game)
  game:hold("a")
  game:run(1)
  expect(game.vars.hat.rise):equals(TOP_SPEED)
  expect(game.vars.hat.y):equals(hat.FLOOR - 2)

  expect(hat.changes(game, "rise", 3), "held"):equals { -4, -4, -4 }
  game:release()
  expect(hat.changes(game, "rise", 3), "released"):equals { -8, -8, -8 }
end)

scenario("a tap clears one tile", function(game)
  expect(hat.body(game):measure_jump().tap_height):equals(height(SLOWING))
end)

scenario("a hold clears two, and does not bounce on landing", function(game)
  hat.start_in_the_open(game)
  game:hold("a")
  game:run(TOP_SPEED // GENTLE_SLOWING)
  expect(game.screen):matches("../../fixtures/hat/peak.png")
  expect(hat.peak(game)):equals(height(GENTLE_SLOWING))
  expect(hat.changes(game, "y", 3)):equals { 0, 0, 0 }
end)

scenario("pressing again in the air does not jump",
  { catches = { "../../build/firmware/hat-double-jump.elf" } },
  function(game)
    expect(hat.body(game):measure_jump().air_jumps, "jumps in mid-air"):equals(0)
  end)

scenario("pressing again does not bring the gentler slowing back",
  { catches = { "../../build/firmware/hat-rehold.elf" } },
  function(game)
    expect(hat.body(game):measure_jump().second_press_gain, "height from a second press"):equals(0)
  end)

scenario("a fall is no faster than a jump", function(game)
  hat.start_in_the_open(game)
  game.vars.hat.y = hat.TILE
  game:run(TOP_SPEED // SLOWING)
  expect(hat.changes(game, "y", 5)):equals { 2, 2, 2, 2, 2 }
end)

local function press_in_the_air_at(game, x)
  hat.start_in_the_open(game, x)
  game.vars.hat.y = 4 * hat.TILE
  game:run(2)
  game:hold("a")
end

for _, wall in ipairs { { "left", hat.LEFT, 1 }, { "right", hat.RIGHT, -1 } } do
  local side, x, away = table.unpack(wall)

  scenario("jumps off a wall on its " .. side, function(game)
    press_in_the_air_at(game, x)
    game:run(1)
    expect(game.vars.hat.rise):equals(TOP_SPEED)
    game:run(9)
    expect(game.vars.hat.x, "x, after 10 frames at top speed"):equals(x + away * 10 * 2)
  end)

  scenario("does not jump off a wall that is a pixel to its " .. side, function(game)
    press_in_the_air_at(game, x + away)
    game:run(1)
    expect(game.vars.hat.rise):equals(-3 * SLOWING)
    expect(game.vars.hat.x):equals(x + away)
  end)
end
