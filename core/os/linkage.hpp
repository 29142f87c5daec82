// These macros declare and find a C symbol that the program may define itself, or that may be absent.
#pragma once

#include "core/os/library.hpp"

#ifdef __ELF__
// The dynamic linker binds a weak symbol to the program's own definition, and leaves it null if there is none.
#define BALLAST_WEAK [[gnu::weak]]
#define BALLAST_BOUND(name) (&(name))
#else
// Elsewhere each symbol is tied to one library at link time, so the definition is looked up.
#define BALLAST_WEAK
#define BALLAST_BOUND(name) reinterpret_cast<decltype(&(name))>(ballast::first_symbol(#name))
#endif
