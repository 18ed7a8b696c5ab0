/* The FX flash as a flash cart: what a cart builder and the bootloader leave for a game. */
#include <string.h>

#include "machine/board/peripherals.h"
#include "program/isa/fx_vectors.h"

/* A cart of one empty category: no page before it, and five of its own. FX::detect() looks for the
 * signature. */
void flash_cart_init(board_t *board) {
  static const uint8_t header[] = {'A', 'R', 'D', 'U', 'B', 'O', 'Y', 0, 0xFF, 0xFF, 0, 5, 0, 5, 0};
  memset(board->cart_header, 0xFF, sizeof board->cart_header);
  memcpy(board->cart_header, header, sizeof header);
}

void flash_cart_write_vectors(const board_t *board, uint8_t *flash) {
  if (board->cart.data_page) fx_vector_set(flash, FX_DATA_VECTOR, board->cart.data_page);
  if (board->cart.save_page) fx_vector_set(flash, FX_SAVE_VECTOR, board->cart.save_page);
}

/* A game that writes where its data was expected keeps saves there instead. */
static void judge_address(board_t *board, const w25q128_t *chip) {
  if (chip->address < board->cart.doubtful_from || chip->address >= board->cart.doubtful_to) return;
  if (!w25q128_is_reading(chip))
    board->state.fx_holds_saves = true;
  else if (!board->state.fx_holds_saves)
    cpu_fault(board->cpu, (fault_t){FAULT_FX_DATA, .subject = chip->address});
}

/* A game with no FX code may leave the select pin low, so what is meant for the display is not
 * judged. */
uint8_t flash_cart_exchange(board_t *board, uint8_t byte) {
  w25q128_t *chip = &board->state.fx;
  bool is_judged = !board->state.chip.spi.display_selected;
  if (board_checker(board)) checking_fx_byte(board, byte);
  if (is_judged && w25q128_sleeps_through(chip, byte))
    cpu_fault(board->cpu, (fault_t){FAULT_FX_ASLEEP, .subject = byte});
  uint8_t reply = w25q128_exchange(chip, &board->fx_contents, byte, board_now(board));
  if (is_judged && w25q128_has_new_address(chip)) judge_address(board, chip);
  return reply;
}

/* The bootloader leaves the select pin high, and the first that many games do with it is to lower
 * it and wake the flash. Which pin that is cannot be seen yet, since here they all start low. */
void flash_cart_overhear(board_t *board, uint8_t byte) {
  if (byte == W25Q128_RELEASE_POWER_DOWN) board->state.fx.powered_down = false;
}
