#include "ballast/plugin.h"

BALLAST_EXPORT int hidden_value(void) { return 1; }
