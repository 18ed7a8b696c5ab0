/* Recognises the URL of a repository on GitHub, whose action a workflow can use. */
#pragma once

#include "base/buffer.h"

/* Appends "owner/name@ref", with the branch or tag that the URL shows, or else main. Returns false,
 * and appends nothing, for any other URL. */
bool github_action_of(const char *url, buffer_t *action);
