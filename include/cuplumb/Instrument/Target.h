// The asserts speak in the terms of lib/Target throughout.

#ifndef CUPLUMB_INSTRUMENT_TARGET_H
#define CUPLUMB_INSTRUMENT_TARGET_H

#include "cuplumb/Target/Accesses.h"
#include "cuplumb/Target/Scopes.h"

namespace cuplumb::instrument {
using namespace target;
} // namespace cuplumb::instrument

#endif
