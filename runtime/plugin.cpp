#include "runtime/plugin.hpp"

#include <atomic>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <optional>

#include "core/abi_struct.hpp"
#include "core/os/conventions.hpp"
#include "core/os/library.hpp"
#include "core/os/process.hpp"
#include "core/shipped_files.hpp"
#include "plugin_api/extensions/opencl_control.h"
#include "runtime/blas_headroom.hpp"

namespace ballast::host {
namespace {

namespace fs = std::filesystem;

// The path is never destroyed, because a static destructor may still need a plugin.
const fs::path& plugin_folder() {
  static const auto* const folder = new fs::path(plugin_folder_of(boost::dll::this_line_location()));
  return *folder;
}

// This runs at load time, because the dynamic linker may know this library by a relative path. Such a path is valid
// only until the host changes its working directory.
__attribute__((constructor)) void find_plugin_folder() {
  guarded([] { plugin_folder(); });
}

// Tracks library loads, so that a child which was forked during one refuses to load plugins. Such a child has a library
// that is half mapped or half constructed, and its next dlopen may hang, abort or return that library. Making the fork
// wait instead would deadlock with a library that registers fork handlers, as OpenBLAS does.
class Loading {
 public:
  Loading() {
    if (was_cut_short_) throw Error(Status::failed, "this process was forked while another thread loaded a library");
    ++under_way_;
  }
  Loading(const Loading&) = delete;
  Loading& operator=(const Loading&) = delete;
  ~Loading() { --under_way_; }

  static void start_child() { was_cut_short_ = was_cut_short_ || under_way_ > 0 || loader_is_busy(); }

 private:
  static inline std::atomic<int> under_way_{0};
  static inline bool was_cut_short_ = false;
};

__attribute__((constructor)) void watch_for_forks() { on_fork(nullptr, nullptr, Loading::start_child); }

void require_whole_file(const fs::path& file) {
  if (!fs::is_regular_file(file))
    throw Error(Status::failed, "{}", fs::exists(file) ? "it is not a file" : "no such file");
  if (is_truncated_library(file.string().c_str())) throw Error(Status::failed, "the file is truncated");
}

std::unique_ptr<boost::dll::shared_library> load_library(const fs::path& file) {
  require_whole_file(file);
  std::error_code error;
  // Windows looks beside a plugin for the libraries that it needs only if it gets a whole path.
  const fs::path path = this_system.has_run_paths ? file : fs::absolute(file).make_preferred();
  const auto mode = boost::dll::load_mode::rtld_now | boost::dll::load_mode::load_with_altered_search_path;
  auto library = std::make_unique<boost::dll::shared_library>(path, error, mode);
  if (!error) return library;
  const char* text = DynamicLibrary::last_failure();
  // On Windows Boost has only a number. An attempt of our own finds out which library is missing.
  if (text == nullptr && !DynamicLibrary::load(path.string().c_str())) text = DynamicLibrary::last_failure();
  const std::string cause = text != nullptr ? text : error.message();
  const bool lacks_loader = cause.find(files_of(KnownLibrary::opencl_loader).front()) != std::string::npos;
  throw Error(Status::failed, "{}{}", lacks_loader ? "no usable OpenCL ICD loader: " : "", cause);
}

ballast_plugin read_table(const boost::dll::shared_library& library) {
  constexpr const char* entry = "ballast_plugin_entry";
  if (!library.has(entry)) throw Error(Status::failed, "it is not a Ballast plugin: it does not export {}", entry);
  const ballast_plugin* given = library.get<const ballast_plugin*()>(entry)();
  if (given == nullptr) throw Error(Status::failed, "its {} gives no table", entry);
  // The version is checked first, because another major version may have a table of any size.
  if (given->size >= offsetof(ballast_plugin, name) && given->abi_major != BALLAST_ABI_MAJOR) {
    throw Error(Status::failed, "it has ABI version {}.{}, but this host needs major version {}", given->abi_major,
                given->abi_minor, BALLAST_ABI_MAJOR);
  }
  const ballast_plugin table = read_known_fields(given, "its table");
  if (!has_every_entry(table)) throw Error(Status::failed, "its table has a null entry");
  return table;
}

}  // namespace

fs::path shipped_plugin(std::string_view name) { return plugin_folder() / plugin_file_name(name); }

Plugin::Plugin(const fs::path& file, const Settings& settings) {
  std::optional<Loading> loading;
  try {
    loading.emplace();
    library_ = load_library(file);
    table_ = read_table(*library_);
    if (std::string_view(name()) == "system") require_headroom_for_blas(settings.system_blas);
  } catch (const std::exception& error) {
    throw Error(Status::failed, "cannot load the plugin {}: {}", file.string(), error.what());
  }
  FullOptions options(settings);
  options.backend = "";  // The plugin may be libballast again, which must not load itself without end.
  if (table_.open(&options, &backend_) != BALLAST_DONE) {
    throw Error(Status::failed, "cannot open the {} backend: {}", name(), last_error());
  }
  const auto* const lapack = static_cast<const ballast_lapack_extension*>(extension(BALLAST_EXTENSION_LAPACK));
  if (lapack != nullptr && lapack->size >= sizeof(*lapack) && lapack->query && lapack->run) lapack_ = lapack;
}

Plugin::~Plugin() { table_.close(backend_); }

std::vector<ballast_device> Plugin::devices() const {
  std::vector<ballast_device> found;
  const std::uint32_t count = table_.device_count(backend_);
  for (std::uint32_t index = 0; index < count; ++index) {
    ballast_device device{.size = sizeof(device)};
    if (table_.describe_device(backend_, index, &device) == BALLAST_DONE) found.push_back(device);
  }
  return found;
}

Ability Plugin::query(const Call& call) const {
  return static_cast<Ability>(table_.query(backend_, AbiCall(call, table_.abi_minor).get()));
}

Status Plugin::run(const Call& call) const {
  return static_cast<Status>(table_.run(backend_, AbiCall(call, table_.abi_minor).get()));
}

std::optional<std::string> Plugin::control(const char* request) const {
  const auto* table = static_cast<const ballast_opencl_control*>(extension(BALLAST_EXTENSION_OPENCL_CONTROL));
  std::string reply;
  const auto keep = [](void* text, const char* given) { *static_cast<std::string*>(text) = given; };
  if (table == nullptr || table->request(backend_, request, keep, &reply) != BALLAST_DONE) return std::nullopt;
  return reply;
}

Ability Plugin::query(const LapackCall& call) const {
  return has_lapack() ? static_cast<Ability>(lapack_->query(backend_, AbiLapackCall(call).get())) : Ability::unable;
}

Status Plugin::run(const LapackCall& call) const {
  return has_lapack() ? static_cast<Status>(lapack_->run(backend_, AbiLapackCall(call).get())) : Status::unsupported;
}

std::string Plugin::last_error() const {
  const char* text = table_.last_error();
  return text != nullptr && *text != '\0' ? text : "no cause given";
}

}  // namespace ballast::host
