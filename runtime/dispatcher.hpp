// This is libballast's own backend. It passes each call to a plugin, and finishes the call on the CPU if that fails.
#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/lazy.hpp"
#include "runtime/direct_blas.hpp"
#include "runtime/lapack_services.hpp"
#include "runtime/ledger.hpp"
#include "runtime/plugin.hpp"
#include "runtime/routing.hpp"

namespace ballast::host {

class Dispatcher final : public Backend, private LapackBackend, private DeviceBackend, private Machine {
 public:
  explicit Dispatcher(Settings settings);

  std::span<const ballast_device> devices() override;
  Ability query(const Call& call) override;
  void run(const Call& call) override { run(call, nullptr); }
  void run_descriptor(const ballast_call* descriptor) override;
  const void* extension(std::string_view name) override;
  LapackBackend* lapack() override { return this; }
  DeviceBackend* device() override { return this; }
  Report* report() override;

 private:
  using Clock = std::chrono::steady_clock;

  enum class Mode { automatic, reference, plugin };

  // A slot holds a loaded plugin and its call counter, or the reason why the plugin did not load.
  struct Slot {
    std::unique_ptr<Plugin> plugin;
    Account account;
    std::string failure;
  };

  struct Outcome {
    const Account* account;
    std::string_view reason;
    std::string forecast{};  // The trace shows these predicted times.
  };

  static constexpr std::string_view named_reason = "the named backend";
  static constexpr std::string_view operands_reason = "no CPU backend takes its operands";
  static constexpr std::string_view not_run_reason = "its backend did not run it";

  // These functions set up the dispatcher. They are in dispatcher_setup.cpp.
  void choose_backend();
  void use_automatic();
  void use_plugin(const std::string& name, const std::filesystem::path& file);
  void offer_direct_blas();
  [[nodiscard]] ballast_host services();
  [[nodiscard]] Slot load(const std::filesystem::path& file, const Settings& settings) const;
  const Slot& opencl();
  static void ask_about_integers(const Slot& slot);
  // Throws in strict mode if the settings ask for a backend, a library or a device that is not there.
  void require_what_was_named();
  [[nodiscard]] std::string why_device_is_absent() const;

  // These functions serve the router. They are in dispatcher_machine.cpp.
  int cpu_threads() override;
  double measure_thread_rate(Type type) override;
  std::span<const costs::Candidate> candidates() override { return listed().devices; }
  bool can_run(std::size_t rank, const Call& call) override;
  bool can_run(std::size_t rank, const LapackCall& call) override;
  std::optional<costs::DeviceCosts> measure(std::size_t rank, Type type) override;
  const Candidates& listed();
  const Slot& candidate(std::size_t rank);

  // These functions run a call. They are in dispatcher.cpp.
  // If `own` is not null, it is called instead of the system BLAS.
  void run(const Call& call, const OwnCall* own);
  void account_for(const Call& call, const Outcome& outcome, Clock::time_point start);
  Outcome dispatch(const Call& call, const OwnCall* own);
  Outcome run_automatic(const Call& call, const OwnCall* own);
  // If routing fails, for lack of memory or file descriptors, the call can still run on the CPU.
  template <class AnyCall>
  Route route_of(const AnyCall& call) {
    Route route{std::nullopt, "the costs could not be weighed"};
    guarded([&] { route = router_->route(call, occasion_); });
    return route;
  }
  // Counts the reason for a call on the CPU, and adds the predicted times.
  Outcome explained(Outcome outcome, const Route& route) const;
  Outcome run_on(const Slot& slot, const Call& call, std::string_view reason);
  Outcome outcome_of(const Slot& slot, const Call& call, Status status, std::string_view reason);
  // Runs a call without counting it. Throws an Error if the plugin fails or hands the call back to the CPU.
  static void run_without_cpu(const Plugin& plugin, const Call& call);
  const Account& run_on_cpu(const Call& call, const OwnCall* own = nullptr) const;
  ballast_status finish_for_plugin(const ballast_call* descriptor) const noexcept;
  [[nodiscard]] const Account& cpu_account() const { return system().plugin ? system().account : reference_; }
  [[nodiscard]] const Slot& system() const { return names_system_ ? named_ : system_; }

  // These do the same for LAPACK. They are in dispatcher_lapack.cpp.
  static const LapackServices lapack_services_;
  Ability query_lapack(const LapackCall& call) override;
  void run_lapack(const LapackCall& call) override { run_lapack(call, nullptr, nullptr); }
  LapackChoice choose_for(const LapackCall& call);
  // Under `auto`, the call is routed here unless it has been `chosen` for.
  void run_lapack(const LapackCall& call, const Route* chosen, const OwnCall* own);
  Outcome run_on(const Slot& slot, const LapackCall& call, const OwnCall* own, std::string_view reason);
  const Account& run_on_cpu(const LapackCall& call, const OwnCall* own) const;
  void account_for(const LapackCall& call, const Outcome& outcome, Clock::time_point start) const noexcept;

  // These forward to the plugin that has the device. They are in dispatcher_device.cpp.
  void* open_queue() override;
  void close_queue(void* queue) override;
  void finish(void* queue) override;
  void* allocate(void* queue, std::uint64_t bytes) override;
  void release(void* buffer) override;
  void write(void* queue, void* buffer, std::uint64_t offset, std::span<const std::byte> from) override;
  void read(void* queue, void* buffer, std::uint64_t offset, std::span<std::byte> to) override;
  void prepare(const Call& call) override;
  const Plugin& device_plugin();

  Ledger ledger_;
  Settings plugin_settings_;
  Mode mode_ = Mode::automatic;
  Account reference_;
  mutable Lazy<Account> own_lapack_;  // This counts the calls that fall back to the program's own LAPACK.
  Slot named_;
  bool names_opencl_ = false;

  // These members are used only under `auto`.
  bool is_strict_ = false;
  std::string setting_failure_;
  Lazy<std::string> device_failure_;
  Slot system_;
  const SystemRoutines* library_ = nullptr;
  std::unique_ptr<Router> router_;
  static inline thread_local Occasion occasion_ = Occasion::call;
  Lazy<Slot> opencl_;  // This instance lists the devices, and runs calls on device buffers.
  Lazy<Candidates> listed_;
  std::array<Lazy<Slot>, Router::most_candidates> candidate_slots_;

  Lazy<std::vector<ballast_device>> devices_;
  bool names_system_ = false;
  DirectBlas direct_{};  // This is all zero if the extension is not offered.
};

}  // namespace ballast::host
