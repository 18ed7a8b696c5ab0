-- Measurements of hopper, whose figures follow from its rules. It counts in 1/16 pixel.
firmware "hopper.elf"

local function start(game, rules, options)
  game:tap("a")
  for name, value in pairs(rules or {}) do game.vars.rules[name] = value end
  options = options or {}
  options.x, options.y, options.units = options.x or "hero.x", options.y or "hero.y", options.units or 16
  return game:body(options)
end

scenario("a run", function(game)
  local run = start(game):measure_run()
  expect { run.top_speed, run.frames_to_top, run.judder, run.asymmetry }:equals { 2, 32 / 4, 4 / 16, 0 }
  expect { run.stop_frames, run.stop_distance }:equals { 3, (24 + 16 + 8) / 16 }
  expect { run.turn_frames, run.turn_distance }:equals { 9, 28 * 8 / 2 / 16 }
  expect { run.steps[1], run.steps[2], run.steps[#run.steps] }:equals { 0.25, 0.5, 2 }
end)

scenario("a jump", function(game)
  local jump = start(game):measure_jump()
  expect { jump.button, jump.height, jump.tap_height }:equals { "b", 48 * 13 / 2 / 16, (48 + 16 * 5 / 2) / 16 }
  expect { jump.air_frames, jump.rise_frames, jump.hang_frames, jump.fall_frames }:equals { 25, 12, 1, 12 }
  expect { jump.heights[1], jump.heights[#jump.heights], jump.air_times[#jump.heights] }
    :equals { jump.tap_height, jump.height, 25 }
  expect { jump.reach, jump.air_momentum, jump.air_jumps, jump.second_press_gain }:equals { 50, 1, 0, 0 }
  expect(jump.air_control):between(0.5, 0.9)
end)

scenario("left is slower", function(game)
  local run = start(game, { left_speed = 24 }):measure_run()
  expect { run.left_speed, run.right_speed }:equals { 1.5, 2 }
  expect(run.asymmetry):at_least(8)
end)

scenario("no control in the air, and two jumps there", function(game)
  local jump = start(game, { air_acceleration = 0, air_jumps = 2 }):measure_jump()
  expect { jump.air_control, jump.air_jumps, jump.ledge_grace, jump.landing_grace }:equals { 0, 2, false, false }
end)

for trial = 1, 3 do
  scenario("random rules are measured back " .. trial, { seed = trial }, function(game)
    local speed, ledge, landing = math.random(9, 40), math.random(0, 6), math.random(0, 5)
    local rules = { right_speed = speed, ledge_grace = ledge, landing_grace = landing }
    local jump = start(game, rules, { grounded = "hero.grounded" }):measure_jump()
    expect { jump.ledge_grace, jump.landing_grace }:equals { ledge, landing }

    local in_whole_pixels = game:body {
      x = function() return game.vars.hero.x // 16 end,
      y = function() return game.vars.hero.y // 16 end,
    }
    expect(in_whole_pixels:measure_run().top_speed):near(speed / 16, 0.03)
    expect(in_whole_pixels:measure_jump().ledge_grace):near(ledge, 1)
  end)
end

scenario("a path through a pointer, an address, and y upwards", function(game)
  local function height() return -game.vars.hero.y end
  local body = start(game, {}, { x = "player->x", y = height, y_up = true, jump = "b" })
  expect(body:measure_jump().height):equals(19.5)
  local at = { at = game:address("hero.x"), type = "i16" }
  expect(game:body { x = at, units = 8 }:measure_run().top_speed):equals(4)
end)

scenario("the game is left as it was, and rules do not see the experiments", function(game)
  local body = start(game)
  game:hold("left")
  game:run(3)
  game:always("grounded", function() return game.vars.hero.grounded end)
  local before = { game.cycle, game.held.left, game.vars.hero.x, game.screen }
  body:measure_jump()
  expect { game.cycle, game.held.left, game.vars.hero.x, game.screen }:equals(before)
  game:run(1)
end)
