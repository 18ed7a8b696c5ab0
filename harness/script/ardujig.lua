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

---@class ardujig.Warning
---@field kind ardujig.Fault
---@field message string
---@field where string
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
function Game:reset() end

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

---Lists every write to the target while `body` runs, unchanged values too.
---@param target ardujig.Target
---@param body fun(game: ardujig.Game)
---@return ardujig.Write[]
function Game:writes(target, body) end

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
