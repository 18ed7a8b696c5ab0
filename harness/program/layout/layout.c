#include <stdlib.h>

#include "program/layout/internal.h"

static void add_global(layout_t *layout, extent_t extent) {
  if (layout->global_count == LAYOUT_MOST_GLOBALS) return;
  const type_t *type = extent.type;
  layout->globals[++layout->global_count] =
      (global_t){extent, !type || type_has_array(type) || type_lost_bytes(type) > 0,
                 type && type_has_member_array(type)};
  uint16_t *index = extent.space == SPACE_FLASH ? layout->global_in_flash : layout->global_in_ram;
  for (unsigned i = 0; i < extent.size; i++)
    index[extent.start + i] = (uint16_t)layout->global_count;
}

/* Of several that share an address, the largest comes last and holds the others. */
static void add_variables(layout_t *layout) {
  const variable_t *variable;
  for (size_t i = 0; (variable = symbols_variable(layout->symbols, i)); i++) {
    const object_t *object = &variable->object;
    uint32_t size = object->type->size;
    const variable_t *next = symbols_variable(layout->symbols, i + 1);
    if (object->space == SPACE_EEPROM || size == 0 ||
        object->address + size > space_size(object->space) ||
        layout_global_at(layout, object->space, object->address) ||
        (next && next->object.space == object->space && next->object.address == object->address))
      continue;
    bool has_type = variable->has_type && object->type->kind != TYPE_OPAQUE;
    add_global(layout, (extent_t){EXTENT_GLOBAL, object->space, (uint16_t)object->address,
                                  (uint16_t)size, variable->name, has_type ? object->type : NULL});
  }
}

static bool is_gap(const layout_t *layout, space_t space, unsigned address) {
  return !layout_global_at(layout, space, address) &&
         (space == SPACE_DATA || !symbols_is_code(layout->symbols, address));
}

/* One byte of flash by itself only aligns what follows. */
static void add_literals(layout_t *layout, space_t space, unsigned from, unsigned to) {
  for (unsigned start = from, end; start < to; start = end + 1) {
    for (end = start; end < to && is_gap(layout, space, end);) end++;
    if (end - start > (space == SPACE_FLASH))
      add_global(layout, (extent_t){EXTENT_LITERALS, space, (uint16_t)start,
                                    (uint16_t)(end - start), NULL, NULL});
  }
}

static list_t *locals_of(const layout_t *layout, uint16_t pc) {
  const function_copy_t *copy = copy_outermost(symbols_copy_at(layout->symbols, pc));
  return copy ? &layout->locals[copy->index] : NULL;
}

static void add_locals(layout_t *layout) {
  layout->locals =
      arena_allocate(&layout->arena, symbols_copy_count(layout->symbols) + 1, sizeof(list_t));
  const local_t *local;
  for (size_t i = 0; layout->locals && (local = symbols_local(layout->symbols, i)); i++) {
    list_t *locals = locals_of(layout, local->scope[0].start);
    if (locals) list_add(&layout->arena, locals, (void *)local);
  }
}

layout_t *layout_open(const image_t *image, const symbols_t *symbols) {
  layout_t *layout = calloc(1, sizeof *layout);
  if (!layout) return NULL;
  layout->symbols = symbols;
  add_variables(layout);
  if (layout->global_count > 0) {
    add_literals(layout, SPACE_DATA, RAM_START, image->static_end);
    add_literals(layout, SPACE_FLASH, 0, image->flash_used);
  }
  add_locals(layout);
  if (!layout->arena.failed && layout_find_constants(layout, image)) return layout;
  layout_close(layout);
  return NULL;
}

void layout_close(layout_t *layout) {
  if (layout) arena_free(&layout->arena);
  free(layout);
}

bool layout_starts_variable(const layout_t *layout, space_t space, unsigned address) {
  const extent_t *extent = &layout->globals[layout_global_at(layout, space, address)].extent;
  return extent->kind == EXTENT_GLOBAL && extent->start == address;
}

static bool is_in_scope(const local_t *local, uint16_t pc) {
  for (size_t i = 0; i < local->scope_count; i++)
    if (pc >= local->scope[i].start && pc < local->scope[i].end) return true;
  return false;
}

/* Scopes that look nested may not be, once optimised, so the largest is the safest to go by. */
extent_t layout_local_at(const layout_t *layout, uint16_t pc, uint16_t frame_pointer,
                         unsigned address) {
  const list_t *locals = locals_of(layout, pc);
  extent_t found = {0};
  for (size_t i = 0; locals && i < locals->count; i++) {
    const local_t *local = locals->items[i];
    extent_t extent = {EXTENT_LOCAL,
                       SPACE_DATA,
                       (uint16_t)(frame_pointer + local->offset),
                       (uint16_t)local->type->size,
                       local->name,
                       local->type};
    if (extent_holds(&extent, address) && extent.size > found.size && is_in_scope(local, pc))
      found = extent;
  }
  return found;
}
