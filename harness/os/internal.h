/* What posix/ and windows/ each provide for the files that they share. A failure sets errno. */
#pragma once

#include "os/file.h"

/* The characters that part a path. The first is the one that we write. */
extern const char native_separators[];
extern const bool native_ignores_case;
/* The bytes at its start that name a drive or a network share, if any. */
size_t native_drive_size(const char *path);
/* What parts the folders of PATH, and what ends the name of a program. */
extern const char native_list_separator[], native_program_suffix[];

/* Each gives a handle for read(), write() and close(), or -1. */
int native_open(const char *path);
int native_create(const char *path);

/* Where the bytes go, so that a link stays a link. */
path_t native_follow_links(const char *path);
bool native_copy_mode(int handle, const char *from);
bool native_allows_size(uint64_t size);
/* Renames a file over another, which may be there or not. */
bool native_replace(const char *from, const char *to);

bool native_make_folder(const char *path);
