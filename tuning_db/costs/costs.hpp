// Defines the costs by which `auto` routes calls and devices are ranked. A number that has not been measured is 0.
#pragma once

#include <algorithm>
#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "core/types.hpp"

namespace ballast::costs {

// Rates are in real floating-point operations per second.
struct Rates {
  double float32 = 0;
  double float64 = 0;

  [[nodiscard]] double of(Type type) const { return needs_float64(type) ? float64 : float32; }
  [[nodiscard]] double& of(Type type) { return needs_float64(type) ? float64 : float32; }
  bool operator==(const Rates&) const = default;
};

struct DeviceName {
  std::string name;
  // These are empty in files from release 1.1, whose costs apply to any driver.
  std::string platform{};
  std::string driver{};

  bool operator==(const DeviceName&) const = default;
};

// A candidate is a device that calls on host memory may use.
struct Candidate {
  DeviceName device;
  bool is_gpu = true;
  bool has_float64 = true;

  bool operator==(const Candidate&) const = default;
};

// The solvers' kernels fall into parts, which calls share. This has a bit for each part in each precision.
using SolverParts = std::bitset<24>;

// Says where products in double precision were measured to be faster by integer products. It is all zeros elsewhere.
struct IntegerGain {
  Index least_extent = 0;  // They won at this order, and at each larger one that was tried.
  double rate = 0;         // This is their rate at the largest, transfers included.
  double recomputed = 0;   // This share of its elements was recomputed.

  // Returns whether a product with no extent below `least` runs at about that rate. Smaller ones are slower.
  [[nodiscard]] bool holds_for(Index least) const { return rate > 0 && least >= std::max<Index>(least_extent, 1024); }
  bool operator==(const IntegerGain&) const = default;
};

struct DeviceCosts {
  DeviceName device;
  Rates rates{};
  double transfer_rate = 0;     // This is in bytes per second, between ordinary host memory and the device.
  double call_seconds = 0;      // A call on host memory takes this long with nothing to move or compute.
  double start_seconds = 0;     // This covers the driver's start-up and the first self-check of a cached kernel.
  double host_cores = 0;        // If the device is the host's CPU, the rates were measured on this many cores.
  SolverParts built_solvers{};  // Some process has built these, so the program cache should hold them.
  IntegerGain integers{};

  [[nodiscard]] bool describes(const DeviceName& other) const {
    return device.platform.empty() ? device.name == other.name : device == other;
  }
  bool operator==(const DeviceCosts&) const = default;
};

enum class BlasKind {
  tuned,     // This covers OpenBLAS, MKL, BLIS, and any library that is not recognised.
  plain,     // This is Netlib's BLAS, which has one slow thread.
  reference  // Ballast's own routines are used, because there is no library.
};

struct Blas {
  std::string name;  // This is the library's own description, with its version and kernels, or else its path.
  BlasKind kind;
};

struct BlasCosts {
  std::string name;  // It is empty in files from release 1.1, whose rates apply to any tuned library.
  Rates thread_rates{};

  bool operator==(const BlasCosts&) const = default;
};

// Records the devices that were found, best first, while the drivers and their settings had this fingerprint.
struct Listing {
  std::string fingerprint;
  std::vector<Candidate> candidates;

  bool operator==(const Listing&) const = default;
};

struct Costs {
  std::vector<DeviceCosts> devices{};
  std::vector<BlasCosts> libraries{};
  std::vector<Listing> listings{};

  // Each returns null if there is no such entry.
  [[nodiscard]] const DeviceCosts* find(const DeviceName& device) const;
  [[nodiscard]] const BlasCosts* find(const Blas& library) const;
  [[nodiscard]] const Listing* find_listing(std::string_view fingerprint) const;

  // Copies from `newer` the numbers that are missing here, and every listing.
  void add(const Costs& newer);
  // Copies whole entries from `newer`, replacing those for the same devices and libraries.
  void replace(const Costs& newer);

  bool operator==(const Costs&) const = default;
};

// Returns whether `rival` measured clearly faster than `holder` on large products, over the precisions that both have.
bool outruns(const DeviceCosts& rival, const DeviceCosts& holder);

}  // namespace ballast::costs
