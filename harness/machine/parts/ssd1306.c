#include "machine/parts/ssd1306.h"

#include <string.h>

enum {
  LAST_COLUMN = SCREEN_WIDTH - 1,
  LAST_PAGE = SSD1306_PAGES - 1,
  FEWEST_ROWS = 16, /* The datasheet calls a lower multiplex ratio invalid. */
  ALL_PAGES = 0xFF,
};

void ssd1306_reset(ssd1306_t *display) {
  display->registers = (ssd1306_registers_t){
      .addressing = SSD1306_PAGED,
      .column = {.last = LAST_COLUMN},
      .page = {.last = LAST_PAGE},
      .rows = SCREEN_HEIGHT,
      .contrast = 0x7F,
  };
}

static unsigned argument_count(uint8_t opcode) {
  switch (opcode) {
  case 0x26: /* Horizontal scroll */
  case 0x27: return 6;
  case 0x29: /* Diagonal scroll */
  case 0x2A: return 5;
  case 0x21: /* Column window */
  case 0x22: /* Page window */
  case 0xA3: /* Scroll area */ return 2;
  case 0x20: /* Addressing */
  case 0x23: /* Fade */
  case 0x81: /* Contrast */
  case 0x8D: /* Charge pump */
  case 0xA8: /* Multiplex ratio */
  case 0xD3: /* Offset */
  case 0xD5: /* Clock */
  case 0xD6: /* Zoom */
  case 0xD9: /* Pre-charge */
  case 0xDA: /* COM pins */
  case 0xDB: /* VCOMH */ return 1;
  default: return 0;
  }
}

static void set_window(ssd1306_pointer_t *pointer, const uint8_t *command, uint8_t mask) {
  pointer->at = pointer->first = command[1] & mask;
  pointer->last = command[2] & mask;
}

static void set_column_nibble(ssd1306_registers_t *registers, uint8_t opcode) {
  unsigned nibble = opcode & 0x0FU, column = registers->column.at;
  column = opcode & 0x10 ? nibble << 4 | (column & 0x0F) : (column & 0xF0) | nibble;
  registers->column.at = registers->paged_first_column = column & LAST_COLUMN;
}

static void set_multiplex_ratio(ssd1306_registers_t *registers, uint8_t argument) {
  uint8_t rows = (uint8_t)(argument % SCREEN_HEIGHT + 1);
  if (rows < FEWEST_ROWS)
    registers->parked_in_this_picture = true;
  else
    registers->rows = rows;
}

static void execute(ssd1306_registers_t *registers) {
  const uint8_t *command = registers->command;
  uint8_t opcode = command[0];
  bool odd = opcode & 1;

  if (opcode < 0x20) set_column_nibble(registers, opcode);
  if (opcode >= 0x40 && opcode < 0x80) registers->start_line = opcode % SCREEN_HEIGHT;
  if (opcode >= 0xB0 && opcode < 0xB8) registers->page.at = opcode & LAST_PAGE;
  if (opcode >= 0xC0 && opcode < 0xD0) registers->scan_reversed = opcode & 0x08;

  switch (opcode) {
  case 0x20:
    if ((command[1] & 3) <= SSD1306_PAGED) registers->addressing = command[1] & 3;
    break;
  case 0x21: set_window(&registers->column, command, LAST_COLUMN); break;
  case 0x22: set_window(&registers->page, command, LAST_PAGE); break;
  case 0x81: registers->contrast = command[1]; break;
  case 0x8D: registers->charge_pump = command[1] & 0x04; break;
  case 0xA0:
  case 0xA1: registers->segments_remapped = odd; break;
  case 0xA4:
  case 0xA5: registers->all_on = odd; break;
  case 0xA6:
  case 0xA7: registers->inverted = odd; break;
  case 0xA8: set_multiplex_ratio(registers, command[1]); break;
  case 0xAE:
  case 0xAF: registers->on = odd; break;
  case 0xD3: registers->offset = command[1] % SCREEN_HEIGHT; break;
  default: break;
  }
}

void ssd1306_receive_command(ssd1306_t *display, uint8_t byte) {
  ssd1306_registers_t *registers = &display->registers;
  registers->command[registers->command_size++] = byte;
  if (registers->command_size <= argument_count(registers->command[0])) return;
  execute(registers);
  display->has_been_on |= registers->on;
  display->has_been_pumped |= registers->charge_pump;
  registers->readdressed = true;
  registers->command_size = 0;
}

/* Returns true if the pointer wrapped. */
static bool step(ssd1306_pointer_t *pointer, uint8_t mask) {
  bool wraps = pointer->at == pointer->last;
  pointer->at = wraps ? pointer->first : (pointer->at + 1) & mask;
  return wraps;
}

static bool step_address(ssd1306_registers_t *registers) {
  if (registers->addressing == SSD1306_HORIZONTAL)
    return step(&registers->column, LAST_COLUMN) && step(&registers->page, LAST_PAGE);
  if (registers->addressing == SSD1306_VERTICAL)
    return step(&registers->page, LAST_PAGE) && step(&registers->column, LAST_COLUMN);

  if (registers->column.at++ < LAST_COLUMN) return false;
  registers->column.at = registers->paged_first_column;
  return registers->page.at == LAST_PAGE;
}

static bool ends_usual_sweep(ssd1306_registers_t *registers, uint16_t place) {
  if (registers->readdressed && place <= registers->last_place) {
    if (registers->last_place == registers->last_sweep_end)
      registers->usual_sweep_end = registers->last_place;
    registers->last_sweep_end = registers->last_place;
  }
  registers->readdressed = false;
  registers->last_place = place;
  return place == registers->usual_sweep_end;
}

bool ssd1306_receive_data(ssd1306_t *display, uint8_t byte) {
  ssd1306_registers_t *registers = &display->registers;
  unsigned column = registers->column.at, page = registers->page.at;
  display->ram[page][registers->segments_remapped ? LAST_COLUMN - column : column] = byte;
  registers->pages_written |= (uint8_t)(1U << page);
  bool swept = ends_usual_sweep(registers, (uint16_t)(page * SCREEN_WIDTH + column + 1));
  if (step_address(registers))
    registers->last_place = registers->last_sweep_end = registers->usual_sweep_end = 0;
  else if (!swept)
    return false;

  /* A greyscale plane may come in several windows. */
  if (registers->parked_in_this_picture && registers->pages_written != ALL_PAGES) return false;
  registers->parked_in_last_picture = registers->parked_in_this_picture;
  registers->parked_in_this_picture = false;
  registers->pages_written = 0;
  return true;
}

static void render_line(const ssd1306_t *display, unsigned line, uint8_t *shades) {
  const ssd1306_registers_t *registers = &display->registers;
  const uint8_t *page = display->ram[line / 8];
  uint8_t bit = (uint8_t)(1U << line % 8), lit = registers->inverted ? 0 : bit;
  for (int x = 0; x < SCREEN_WIDTH; x++)
    shades[x] = (page[LAST_COLUMN - x] & bit) == lit ? SHADE_LIT : SHADE_DARK;
}

/* The panel is upside down in the case: segment 0 is on the right, and COM 0 at the bottom. */
void ssd1306_render(const ssd1306_t *display, picture_t *picture) {
  const ssd1306_registers_t *registers = &display->registers;
  picture->width = SCREEN_WIDTH;
  picture->height = SCREEN_HEIGHT;

  for (unsigned com = 0; com < SCREEN_HEIGHT; com++) {
    uint8_t *shades = picture->shade[SCREEN_HEIGHT - 1 - com];
    unsigned scanned = registers->scan_reversed ? registers->rows - 1U - com : com;
    unsigned row = (scanned + registers->offset) % SCREEN_HEIGHT;
    if (!registers->on || !registers->charge_pump || row >= registers->rows)
      memset(shades, SHADE_DARK, SCREEN_WIDTH);
    else if (registers->all_on)
      memset(shades, SHADE_LIT, SCREEN_WIDTH);
    else
      render_line(display, (row + registers->start_line) % SCREEN_HEIGHT, shades);
  }
}
