---@meta
-- The API of ardujig's scenarios, for editors that use the Lua language server. It is never run.
-- Paths are relative to the scenario's file.

---@alias ardujig.Button "up"|"down"|"left"|"right"|"a"|"b"
---@alias ardujig.Scalar "u8"|"i8"|"u16"|"i16"|"u32"|"i32"|"f32"
---@alias ardujig.Fault
---| "stack-overflow"
---| "bad-write"
---| "bad-opcode"
---| "bad-jump"
---| "watchdog-reset"
---| "bad-read" # A warning.
---| "spi-collision" # A warning.
---| "system-eeprom" # A warning.
---| "restart" # A warning.
---| "fx-data" # A warning.
---| "fx-asleep" # A warning.
---| "wrong-display" # A warning.
---| "out-of-bounds-write" # Found with `check`.
---| "null-write" # Found with `check`.
---| "write-after-free" # Found with `check`.
---| "double-free" # Found with `check`.
---| "invalid-free" # Found with `check`.
---| "out-of-bounds-read" # A warning, found with `check`.
---| "null-read" # A warning, found with `check`.
---| "read-after-free" # A warning, found with `check`.
---| "flash-as-ram" # A warning, found with `check`.
---| "ram-as-flash" # A warning, found with `check`.
---| "unset-value" # A warning, found with `check`.
---| "heap-full" # A warning, found with `check`.
---| "division-by-zero" # A warning, found with `check`.
---| "eeprom-wear" # A warning, found with `check`.
---| "fx-busy" # A warning, found with `check`.
---| "missed-compare" # A warning, found with `check`.
---| "boot-key" # A warning, found with `check`.

---A live, typed view of a struct, array or pointer. Arrays count from 0.
---@class ardujig.View
---@field [string|integer] any

---A view, a variable's name or path, or a range of addresses with both ends included.
---@alias ardujig.Target ardujig.View|string|{ ram: integer[] }|{ eeprom: integer[] }

---A data-space address, a view, a variable's name or path, or an address in another space.
---@alias ardujig.Place integer|ardujig.View|string|{ ram: integer }|{ eeprom: integer }|{ flash: integer }

---@class ardujig.Options
---@field firmware? string Another game than the file's.
---@field seed? integer The seed of ADC noise and `math.random`.
---@field eeprom? string|integer|"random" An image file, or a byte to fill it with.
---@field flash? string|{ data?: string, save?: string } FX data, or FX data and saves.
---@field flash_save? string FX saves.
---@field types? string|string[] More files to take types from.
---@field vars? table<string, { at: ardujig.Place, type?: string }> Names for a game without symbols.
---@field catches? string|string[] Builds with a bug. The scenario must fail on each.
---@field skip? string|boolean A reason not to run.
---@field known_bug? string|boolean A reason why it fails, so that passing is the failure.
---@field allow? ardujig.Fault|ardujig.Fault[] Kinds of fault to tolerate.
---@field check? boolean Looks for stray pointers, unset values and misuse of the heap or hardware.
---@field steady_clock? boolean Stops the timers while the game works, so that its speed changes nothing.
---@field frame_end? string The function whose return ends a frame.
---@field work_while? ardujig.Target The variable that is non-zero during work.
---@field time_limit? integer Emulated seconds after which the script counts as endless.
---@field step_limit? integer The same for steps of Lua during which the game stands still.

---Names the game for the scenarios that follow: an `.elf`, `.hex` or `.arduboy` file.
---@param path string
function firmware(path) end

---Declares a scenario. It starts paused at power-on, with blank EEPROM.
---@param name string
---@param options ardujig.Options
---@param body fun(game: ardujig.Game)
---@overload fun(name: string, body: fun(game: ardujig.Game))
function scenario(name, options, body) end

---Starts an expectation, which a matcher must finish.
---@param value any
---@param label? string|number Goes before the message if it fails.
---@return ardujig.Expectation
---@nodiscard
function expect(value, label) end

---Every matcher returns the expectation, so that another can follow.
---@class ardujig.Expectation
local Expectation = {}

---Tables, views and screens are compared by their contents.
---@param expected any
---@return ardujig.Expectation
function Expectation:equals(expected) end

---@param other any
---@return ardujig.Expectation
function Expectation:differs(other) end

---@param least number
---@return ardujig.Expectation
function Expectation:at_least(least) end

---@param most number
---@return ardujig.Expectation
function Expectation:at_most(most) end

---Both ends are included.
---@param least number
---@param most number
---@return ardujig.Expectation
function Expectation:between(least, most) end

---@param target number
---@param by number
---@return ardujig.Expectation
function Expectation:near(target, by) end

---A string holds this text, or a table or array holds this item.
---@param part any
---@return ardujig.Expectation
function Expectation:contains(part) end

---A screen shows this golden, whose transparent pixels match anything. `--update` writes it.
---@param png string
---@return ardujig.Expectation
function Expectation:matches(png) end

---A measurement's work is within `percent` of this baseline file. `--update` writes it.
---@param baseline string
---@param percent? number
---@return ardujig.Expectation
function Expectation:no_slower_than(baseline, percent) end

---Holds a table of figures to those in a file, which `--update` writes.
---@param path string
---@param percent? number By how much each number may differ.
---@return ardujig.Expectation
function Expectation:matches_baseline(path, percent) end

---An unchanging picture. `==` compares pixels, which count from 0 at the top left.
---@class ardujig.Screen
---@field width integer
---@field height integer
local Screen = {}

---@param x integer
---@param y integer
---@return boolean lit
function Screen:pixel(x, y) end

---@param x integer
---@param y integer
---@return integer shade From 0 to 255.
function Screen:shade(x, y) end

---@return integer count
function Screen:lit() end

---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return ardujig.Screen
function Screen:region(x, y, width, height) end

---The top left corner of the first place that shows the pattern, or nil.
---@param pattern string|ardujig.Screen A PNG file or another screen.
---@return integer? x
---@return integer? y
function Screen:find(pattern) end

---@class ardujig.Version
---@field firmware string
---@field flash? string
---@field types? string|string[]
---@field vars? table
---@field frame_end? string
---@field work_while? string|table

---@class ardujig.Font
---@field [1]? string|ardujig.View Its table in the game, or a PNG file. By default, Arduboy2's.
---@field width? integer Of one glyph.
---@field height? integer
---@field advance? integer From one character to the next on the screen.
---@field first? string|integer The first glyph's character; a space by default.
---@field characters? string In place of `first`: the character of each glyph.

---The text on the screen, as lines from the top.
---@param font? ardujig.Font|string|ardujig.View
---@return string
function Screen:text(font) end

---@param png string
---@param scale? integer From 1, the default, to 32.
function Screen:save(png, scale) end

---Inputs for `game:play`. `tostring` gives the text of a `.keys` file.
---@class ardujig.Recording
---@field frames integer Its length; 16 ms counts as a frame.
local Recording = {}

---@param path string A `.keys` file.
function Recording:save(path) end

---@class ardujig.Snapshot

---@class ardujig.Write
---@field address integer
---@field value integer
---@field cycle integer
---@field where string The writer's function and line.

---@class ardujig.Change
---@field frame integer
---@field cycle integer
---@field address integer Of the number that changed.
---@field before any
---@field after any
---@field where string The writer's function and line, "the scenario" or "a reset".
---@field calls string The calls that led there, innermost first.
---@field message string All of that in a sentence.

---@class ardujig.Warning
---@field kind ardujig.Fault
---@field message string
---@field where string
---@field calls string The calls that led there, innermost first.
---@field cycle integer Of the first time.
---@field count integer

---Cycles a frame.
---@class ardujig.Spread
---@field min integer
---@field mean number
---@field p99 integer
---@field max integer

---@class ardujig.Measurement
---@field frames integer
---@field waited integer Frames in which waiting was recognised.
---@field stack integer The peak, in bytes.
---@field work ardujig.Spread
---@field awake ardujig.Spread
---@field period ardujig.Spread
---@field functions table<string, { calls: integer, self: integer, total: integer }>

---@class ardujig.Budget
---@field work? number|false Cycles.
---@field period? number|false Cycles.
---@field stack? number|false Bytes.

---@class ardujig.Search
---@field buttons? ardujig.Button[] All six by default.
---@field depth? integer Frames in one sequence of inputs.
---@field effort? integer Frames to emulate in all.
---@field cell? fun(): ...: any What counts as somewhere new.
---@field goal? fun(): boolean
---@field score? fun(): number To climb: towards the goal, or with none as high as it goes.
---@field soft_locks? boolean Fail on inputs after which the goal cannot be reached.
---@field maximize? "work"|"stack"
---@field shrink? integer Further frames to spend on shrinking what is found.
---@field seed? integer The scenario's by default.
---@field blind? boolean Press at random, with no archive, for comparison.

---@class ardujig.SearchFigures
---@field frames integer The effort that was spent.
---@field deepest integer Frames in the longest sequence.
---@field cells integer
---@field branches integer
---@field values integer
---@field maximum integer Cycles or bytes.
---@field score number|false The best, unless the goal was reached.
---@field furthest ardujig.Recording|false If the goal was not reached.

---@class ardujig.Game
---@field frame integer Frames since the scenario began.
---@field cycle integer Cycles since the scenario began.
---@field last_frame? { work: integer, awake: integer, period: integer, stack: integer }
---@field last_search? ardujig.SearchFigures
---@field held table<ardujig.Button, boolean>
---@field inputs ardujig.Recording The buttons from power-on to now.
---@field vars ardujig.View The game's variables, by name.
---@field screen ardujig.Screen What the display shows now.
---@field serial string The text printed so far.
---@field eeprom table<integer, integer> Live bytes, by address from 0.
---@field flash_save table<integer, integer> The bytes of the FX save, from 0, to read.
---@field led { red: integer, green: integer, blue: integer } From 0 to 255.
---@field tone? number Hertz during the last frame.
---@field size { flash: integer, ram: integer } Bytes of program and of static data.
---@field warnings ardujig.Warning[] Warnings and allowed faults so far.
---@field memo table Your own plain data, saved and restored with snapshots.
local Game = {}

---@param ... ardujig.Button
function Game:hold(...) end

---With no argument, lets go of all.
---@param ... ardujig.Button
function Game:release(...) end

---One frame down, one frame up.
---@param ... ardujig.Button
function Game:tap(...) end

---@param frames? integer 1 by default.
function Game:run(frames) end

---@param ms integer Emulated milliseconds.
function Game:run_ms(ms) end

---Tests first, then after each frame. Fails past `within` frames, 600 by default.
---@param test fun(game: ardujig.Game): boolean
---@param options? { within: integer }
---@return integer frames
function Game:run_until(test, options) end

---Runs until the function, inlined or not, is entered.
---@param name string
---@param options? { within: integer }
---@return integer frames
function Game:run_to(name, options) end

---@param keys string|ardujig.Recording A `.keys` file, the text of one, or a recording.
function Game:play(keys) end

---Runs that many frames, and blends them as the eye does.
---@param planes? integer 3 by default.
---@return ardujig.Screen
function Game:greyscale(planes) end

---Power off and on, keeping EEPROM and FX saves.
---@param options? ardujig.Version Starts that build on the saves, as after an upload.
function Game:reset(options) end

---Writes the FX save, for the `flash_save` option.
---@param path string
function Game:save_flash(path) end

---@param path string
function Game:save_eeprom(path) end

---Saves what the speaker plays while `body` runs.
---@param wav string
---@param body fun(game: ardujig.Game)
function Game:record_sound(wav, body) end

---@param place ardujig.Place
---@param type? ardujig.Scalar "u8" by default.
---@return number
function Game:peek(place, type) end

---@param place ardujig.Place
---@param value number
---@param type? ardujig.Scalar "u8" by default.
function Game:poke(place, value, type) end

---The same bytes as another of the game's types.
---@param place ardujig.Place
---@param type string
---@return any
function Game:cast(place, type) end

---@param place ardujig.Place
---@return integer address
---@return integer size
---@return "ram"|"eeprom"|"flash" space
function Game:address(place) end

---What a variable holds now, as plain Lua values.
---@param place ardujig.View|string
---@return any
function Game:copy(place) end

---@class ardujig.Call
---@field result any Absent for a void function.
---@field cycles integer From its first instruction to its return, without interrupts.
---@field after table<string, any> What each pointer or reference led to, by the parameter's name.

---Calls one of the game's functions. A method takes its object first. The game is left as it was,
---unless the name is given as `{ "name", keep = true }`.
---@param name string|{ [1]: string, keep?: boolean, within_ms?: integer }
---@param ... any
---@return ardujig.Call
function Game:call(name, ...) end

---Lists every write to the target while `body` runs, unchanged values too.
---@param target ardujig.Target
---@param body fun(game: ardujig.Game)
---@return ardujig.Write[]
function Game:writes(target, body) end

---Who last changed the target; nil if nothing has since power-on.
---@param target ardujig.Target
---@return ardujig.Change?
function Game:last_write(target) end

---The whole machine, the held buttons and `game.memo`.
---@return ardujig.Snapshot
function Game:save() end

---@param snapshot ardujig.Snapshot
function Game:restore(snapshot) end

---A rule, checked after every frame from now on. It returns whether it holds, and perhaps why not;
---or it uses `expect`.
---@param name string
---@param test fun(game: ardujig.Game): boolean?, string?
function Game:always(name, test) end

---Limits for every frame from now on. They add to earlier ones; `false` lifts one and `{}` all.
---@param limits ardujig.Budget
function Game:budget(limits) end

---@param body fun(game: ardujig.Game)
---@return ardujig.Measurement
function Game:measure(body) end

---Searches the inputs from here for a broken rule, a broken budget or a fault. Otherwise returns
---those that reach `goal` or the maximum, or nil.
---@param search? ardujig.Search
---@return ardujig.Recording?
function Game:explore(search) end

---@alias ardujig.Part "picture"|"sound"|"saves"|"led"|"pace"

---@class ardujig.Diff
---@field against string The file of the other build.
---@field vars? string|string[] Variables to compare as well.
---@field ignore? ardujig.Part|ardujig.Part[] What not to compare.
---@field buttons? ardujig.Button[]
---@field depth? integer The most frames in one sequence of inputs.
---@field effort? integer Frames to try in all.
---@field shrink? integer Further frames for shrinking a difference.

---@alias ardujig.OldAndNew { old: integer, new: integer }

---@class ardujig.Cost
---@field flash ardujig.OldAndNew
---@field ram ardujig.OldAndNew
---@field stack ardujig.OldAndNew
---@field mean_work ardujig.OldAndNew
---@field worst_work ardujig.OldAndNew

---Gives this build and another the buttons pressed so far, and searches on from there. Fails if the
---two part.
---@param options ardujig.Diff
---@return ardujig.Cost
function Game:diff(options) end

---A variable's path, a place in memory, or a function of the game.
---@alias ardujig.BodyPart string|{ at: integer, type: string? }|fun(game: ardujig.Game): any

---@class ardujig.BodyOptions
---@field x ardujig.BodyPart
---@field y? ardujig.BodyPart
---@field units? number How many of x and y make a pixel. 1 by default.
---@field y_units? number If y has others.
---@field x_left? boolean A greater x is further left. Figures and findings then have its negative.
---@field y_up? boolean A greater y is higher on the screen.
---@field width? integer In pixels. The body is a point by default.
---@field height? integer
---@field centred? boolean The position is the body's centre, not its corner.
---@field grounded? ardujig.BodyPart Whether it is on the ground.
---@field room? ardujig.BodyPart The room or level that it is in.
---@field alive? ardujig.BodyPart Whether it is in play.
---@field solid? fun(x: integer, y: integer): boolean Whether that pixel is in a wall.
---@field jump? ardujig.Button Found by experiment by default.
---@field step? number The highest step that it is meant to take at once.

---In pixels and frames. A figure is false if there was no room to measure it.
---@class ardujig.RunFigures
---@field top_speed number
---@field frames_to_top integer|false
---@field stop_frames integer|false
---@field stop_distance number|false
---@field turn_frames integer|false
---@field turn_distance number|false
---@field judder number The greatest change from one frame's step to the next.
---@field left_speed number|false
---@field right_speed number|false
---@field asymmetry number|false The most by which a run to the left and one to the right differ.
---@field steps number[] The run-up, frame by frame.

---In pixels and frames. A figure is false if there was no room to measure it.
---@class ardujig.JumpFigures
---@field button ardujig.Button
---@field height number With the button held.
---@field tap_height number
---@field heights number[] For a press of 1 frame, of 2, and so on.
---@field air_times integer[] The same.
---@field air_frames integer
---@field rise_frames integer
---@field hang_frames integer
---@field fall_frames integer
---@field reach number|false From a run at top speed.
---@field air_control number|false 1 if steering does as much as on the ground.
---@field air_momentum number|false 1 if it keeps its speed when the direction is let go.
---@field air_jumps integer Up to 5.
---@field second_press_gain number|false The height that a second press adds to a tap.
---@field ledge_grace integer|false
---@field landing_grace integer|false

---@alias ardujig.Flaw "snag"|"pop"|"tunnelling"

---@class ardujig.Check
---@field [integer] ardujig.Flaw By default, all that the body allows.
---@field effort? integer Frames to emulate in all.
---@field buttons? ardujig.Button[]
---@field depth? integer
---@field shrink? integer
---@field seed? integer
---@field blind? boolean
---@field keys? string|ardujig.Recording Check these inputs, in place of a search.

---@class ardujig.Body
local Body = {}

---@return ardujig.RunFigures
function Body:measure_run() end

---@return ardujig.JumpFigures
function Body:measure_jump() end

---Searches for bugs of physics from the present state, and fails on the first.
---@param options? ardujig.Flaw|ardujig.Check
function Body:check(options) end

---@param options ardujig.BodyOptions
---@return ardujig.Body
function Game:body(options) end
