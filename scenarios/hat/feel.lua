-- One baseline pins all of the hat's movement, and so sees each of these four bugs.
firmware "../../build/firmware/hat.elf"

local BUGS = {}
for index, bug in ipairs { "double-jump", "rehold", "air-friction", "judder" } do
  BUGS[index] = "../../build/firmware/hat-" .. bug .. ".elf"
end

scenario("it runs and jumps as it did", { catches = BUGS }, function(game)
  game:tap("a")
  local hat = game:body { x = "hat.x", y = "hat.y" }
  expect({ run = hat:measure_run(), jump = hat:measure_jump() }):matches_baseline("../../fixtures/hat/feel.figures")
end)
