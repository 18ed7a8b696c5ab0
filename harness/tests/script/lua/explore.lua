-- game:explore, on a dot that starts at x = 10 and walks a pixel a frame.
firmware "walker.elf"

local WALK = { "left", "right" }

local function at(game, x)
  return function() return game.vars.dot.x == x end
end

scenario("a goal gives the shortest inputs, and the game is left as it was", function(game)
  game:run(3)
  game:hold("left")
  game.memo.note = "kept"
  local cycle = game.cycle
  local keys = game:explore { buttons = WALK, goal = at(game, 30), effort = 3000, shrink = 1000,
    cell = function() return game.vars.dot.x, "a string", 0.5, true, nil end }
  expect { game.cycle, game.held.left, game.memo.note }:equals { cycle, true, "kept" }
  expect(tostring(keys)):equals("# ardujig keys 1\n20 right\n")
  expect(game.last_search.cells):between(20, 30)
  game:play(keys)
  expect(game.vars.dot.x):equals(30)
end)

scenario("a goal that is met already takes no inputs", function(game)
  game:run(1)
  expect(game:explore { goal = at(game, 10) }.frames):equals(0)
end)

scenario("depth, buttons and effort are kept to", function(game)
  expect(game.last_search):equals(nil)
  expect(game:explore { buttons = WALK, goal = at(game, 21), depth = 10, effort = 200 }):equals(nil)
  expect { game.last_search.frames, game.last_search.deepest }:equals { 200, 10 }
  expect(game:explore { buttons = { "left" }, goal = at(game, 11), effort = 200, blind = true }):equals(nil)
end)

scenario("the memo travels with the game", function(game)
  game:run(1)
  game.memo.x = 10
  -- A broken rule would not do: the search drops what a plain replay does not repeat.
  local longest_step = 0
  game:always("notes each step", function()
    longest_step = math.max(longest_step, math.abs(game.vars.dot.x - game.memo.x))
    game.memo.x = game.vars.dot.x
    return true
  end)
  game:explore { buttons = WALK, effort = 500 }
  expect(longest_step):equals(1)
  expect(game.memo.x):equals(10)
end)

scenario("the worst frame is the one that saves", function(game)
  game:run(2)
  local keys = game:explore { maximize = "work", effort = 300 }
  game:play(keys)
  expect(tostring(keys):match("(%S+)\n$"), "the last buttons"):contains("a")
  expect(game.last_frame.work):equals(game.last_search.maximum)
end)

scenario("the deepest stack is found past a silent title",
  { firmware = "silent_title.elf" },
  function(game)
    local keys = game:explore { buttons = { "up", "left", "a", "b" }, maximize = "stack", effort = 3000 }
    game:play(keys)
    expect(game.last_frame.stack):at_least(200)
  end)
