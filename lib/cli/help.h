/* The text of --help. The man pages and the shell's completion are made from it, so its layout is a contract. */
#pragma once

#include "cli/cli.h"

void help_print(const char *name, const struct cli_tool *tool, const struct cli_option *options);
