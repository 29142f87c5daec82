// The numbers that `auto` routes by, and that choose among devices. A number that has not been measured is 0.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/types.hpp"

namespace ballast::costs {

// Real operations a second.
struct Rates {
  double float32 = 0;
  double float64 = 0;

  [[nodiscard]] double of(Type type) const { return needs_float64(type) ? float64 : float32; }
  [[nodiscard]] double& of(Type type) { return needs_float64(type) ? float64 : float32; }
  bool operator==(const Rates&) const = default;
};

struct DeviceName {
  std::string name;
  // Empty in the files of release 1.1, whose costs hold for any driver.
  std::string platform{};
  std::string driver{};

  bool operator==(const DeviceName&) const = default;
};

// A device that calls on host memory may use.
struct Candidate {
  DeviceName device;
  bool is_gpu = true;
  bool has_float64 = true;

  bool operator==(const Candidate&) const = default;
};

struct DeviceCosts {
  DeviceName device;
  Rates rates{};
  double transfer_rate = 0;  // bytes a second, between ordinary host memory and the device
  double call_seconds = 0;   // a call on host memory that has nothing to move or compute
  double start_seconds = 0;  // the driver's start, and the first self-check of a cached kernel
  double host_cores = 0;     // that the rates were reached on, if the device is the host's own processor

  [[nodiscard]] bool describes(const DeviceName& other) const {
    return device.platform.empty() ? device.name == other.name : device == other;
  }
  bool operator==(const DeviceCosts&) const = default;
};

enum class BlasKind {
  tuned,     // OpenBLAS, MKL, BLIS, and any library that is not recognised
  plain,     // Netlib's, which has one slow thread
  reference  // Ballast's own routines, for want of a library
};

struct Blas {
  std::string name;  // its own description, which names its version and kernels; or else its path
  BlasKind kind;
};

struct BlasCosts {
  std::string name;  // empty in the files of release 1.1, whose rates hold for any tuned library
  Rates thread_rates{};

  bool operator==(const BlasCosts&) const = default;
};

// What listing the devices found, best first, while the drivers and their settings had this fingerprint.
struct Listing {
  std::string fingerprint;
  std::vector<Candidate> candidates;

  bool operator==(const Listing&) const = default;
};

struct Costs {
  std::vector<DeviceCosts> devices{};
  std::vector<BlasCosts> libraries{};
  std::vector<Listing> listings{};

  // Each gives null if there is no such entry.
  [[nodiscard]] const DeviceCosts* find(const DeviceName& device) const;
  [[nodiscard]] const BlasCosts* find(const Blas& library) const;
  [[nodiscard]] const Listing* find_listing(std::string_view fingerprint) const;

  // Takes the numbers that are not here yet, and every listing.
  void add(const Costs& newer);
  // Takes whole entries, in place of those for the same devices and libraries.
  void replace(const Costs& newer);

  bool operator==(const Costs&) const = default;
};

// Whether `rival` was measured to be clearly faster at large products, over the precisions that both have.
bool outruns(const DeviceCosts& rival, const DeviceCosts& holder);

}  // namespace ballast::costs
