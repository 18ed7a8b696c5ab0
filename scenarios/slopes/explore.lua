-- The slanted ledge, found by a check that knows nothing of the course.
firmware "../../build/firmware/slopes.elf"

scenario("no slope pops the runner", { catches = { "../../build/firmware/slopes-ledge.elf" } }, function(game)
  game:tap("a")
  game:body { x = "runner.x", y = "runner.y" }:check { "pop", effort = 20000, shrink = 1000 }
end)
