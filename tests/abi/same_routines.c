/* A routine that is declared twice with different types does not compile, so this proves that none has changed. */
#include "ballast/ballast.h"
#include "tests/abi/v1.1/ballast/routines.h"
