// Random valid calls without data: any shape, storage, structure, stride and flag that the ABI accepts.
#pragma once

#include <functional>
#include <string>

#include "ballast/call.hpp"
#include "tuning_db/reader/parameters.hpp"

namespace ballast::test {

// Gives a number from `least` to `most`. Lower numbers make simpler calls.
using Dice = std::function<Index(Index least, Index most)>;

Dice seeded_dice(unsigned seed);

// A call of the kind that `family` is there for, up to several tiles a side. Each view starts after a guard zone.
Call random_call(tuning::Family family, Type type, const Dice& dice);

// Every field, for the message of a failure.
std::string describe(const Call& call);

}  // namespace ballast::test
