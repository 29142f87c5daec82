#include "ballast/plugin.h"

int hidden_value(void);

BALLAST_EXPORT int needy_value(void) { return hidden_value(); }
