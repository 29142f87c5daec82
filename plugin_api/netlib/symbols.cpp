// The standard's own names, with 32-bit integers.
#define BALLAST_INTERFACE Plain
#define BALLAST_SPELL(name) name
#include "netlib/every_name.hpp"
