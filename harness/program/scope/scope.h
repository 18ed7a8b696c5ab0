/* Finds variables and types by name, for one scenario. A scope holds the game's own symbols, the
 * variables that the user declared, and types from other files; the last two take precedence.
 *
 * The symbols are left unchanged, and must outlive the scope. Types handed out last until the scope
 * is closed. */
#pragma once

#include "program/symbols/symbols.h"

typedef struct scope scope_t;

/* How a scope reads the pointers on a path. Has the meaning of jig_read. */
typedef struct {
  bool (*read)(void *context, space_t space, uint32_t address, void *bytes, size_t size);
  void *context;
} memory_t;

/* With no `read`, a path cannot lead through a pointer. NULL means out of memory. */
scope_t *scope_open(const symbols_t *symbols, memory_t memory);
void scope_close(scope_t *scope);

/* Takes types from an ELF or object file, or from all the object files below a folder. */
bool scope_add_types(scope_t *scope, const char *path, problem_t *problem);
/* Gives a name to a place, hiding any variable of that name. `type` is as for scope_find_type. */
bool scope_declare(scope_t *scope, const char *name, space_t space, uint32_t address,
                   const char *type, problem_t *problem);

/* Finds "hero", "Game::player.speed", "hero.c:timer", "state.row[2]" or "list->next->value".
 * References are followed. */
bool scope_find(scope_t *scope, const char *path, object_t *object, problem_t *problem);

/* The enumerator or constant of that name, unless a variable has it; otherwise NULL. */
const struct constant *scope_find_constant(scope_t *scope, const char *name);

/* As scope_find, but a variable of unknown type will do. */
bool scope_locate(scope_t *scope, const char *path, object_t *object, problem_t *problem);

/* One step of a path. Beyond object_member and object_element, these follow references, find
 * static members, and use a more complete type if the added files have one. */
bool scope_member(scope_t *scope, const object_t *whole, const char *name, object_t *part,
                  problem_t *problem);
bool scope_element(scope_t *scope, const object_t *whole, int64_t index, object_t *part,
                   problem_t *problem);

/* The declared names and then the game's, hidden ones too; NULL past the last. */
const variable_t *scope_variable(const scope_t *scope, size_t index);
/* What scope_find would give for that variable. */
bool scope_resolve(scope_t *scope, const variable_t *variable, object_t *object,
                   problem_t *problem);

/* Finds one of the game's types or a builtin, or an array of or pointer to one: "Hero", "u8[16]",
 * "Node *". FixedPoints formats need not be the game's: "SQ7x8", "UFixed<4, 4>". */
const type_t *scope_find_type(scope_t *scope, const char *name, problem_t *problem);

/* What a pointer or reference holding `address` points to. Its type does not say whether that is
 * in RAM or in flash, so the variables found at the address decide. */
bool scope_follow(const scope_t *scope, const type_t *pointer, uint32_t address, object_t *target,
                  problem_t *problem);
/* The same for `pointer[index]`. */
bool scope_follow_index(const scope_t *scope, const type_t *pointer, uint32_t address,
                        int64_t index, object_t *target, problem_t *problem);

/* How many pointers look-ups have followed. One that follows a pointer may find something else
 * later, so its result must not be cached. */
uint64_t scope_pointers_read(const scope_t *scope);
