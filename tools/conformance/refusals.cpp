// Checks that a backend refuses malformed calls without touching the output, and accepts calls from hosts with another
// ABI version.
#include <cstddef>
#include <functional>

#include "core/call_facts.hpp"
#include "tools/conformance/probe.hpp"

namespace ballast::tools::conformance {
namespace {

// Holds an editable copy of a call, with room after each struct for the fields of a newer host.
struct Descriptor {
  explicit Descriptor(const AbiCall& abi) : call(*abi.get()), c(*call.c) {
    if (call.a != nullptr) call.a = &(a = *call.a);
    call.c = &c;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  ballast_call call;
  std::int64_t newer_call_field = 0;
  ballast_view c;
  std::int64_t newer_view_field = 0;
  ballast_view a{};
  const ballast_call* passed = &call;
};

struct Edit {
  std::string_view name;
  std::vector<ballast_status> allowed;
  std::function<void(Descriptor&)> apply;
};

std::string try_edits(const Subject& subject, const std::vector<Edit>& edits) {
  const OpenedBackend opened = subject.open();
  const ballast_plugin& table = opened.table();
  const Call sized = supported_call(subject, opened);
  for (const Edit& edit : edits) {
    Probe probe(sized);
    Descriptor descriptor(opened.abi_form(probe.call()));
    edit.apply(descriptor);
    const std::string context = fmt::format("{} with {}", summary(sized), edit.name);
    const bool able = table.query(opened.backend(), descriptor.passed) != BALLAST_UNABLE;
    const ballast_status status = table.run(opened.backend(), descriptor.passed);
    demand(std::ranges::count(edit.allowed, status) > 0, "{}: run gives status {}, not {}", context, status,
           edit.allowed.front());
    demand(able == (status == BALLAST_DONE), "{}: query and run disagree", context);
    demand(able || *table.last_error() != '\0', "{}: last_error gives no cause", context);
    able ? probe.require_right(context) : probe.require_untouched(context);
  }
  return fmt::format("{} kinds", edits.size());
}

void mismatch_shapes(Descriptor& given) {
  if (given.call.a == nullptr) given.c.cols = -1;
  given.a.rows += 1;
  given.a.cols += 1;
}

void overlap_batch(Descriptor& given) {
  given.call.batch_count = 2;
  given.c.batch_stride = 0;
}

}  // namespace

std::string check_malformed_calls(const Subject& subject) {
  const std::vector<ballast_status> invalid{BALLAST_INVALID};
  return try_edits(subject,
                   {{"no descriptor", invalid, [](Descriptor& given) { given.passed = nullptr; }},
                    {"a size of 0", invalid, [](Descriptor& given) { given.call.size = 0; }},
                    {"no c", invalid, [](Descriptor& given) { given.call.c = nullptr; }},
                    {"a view of size 0", invalid, [](Descriptor& given) { given.c.size = 0; }},
                    {"no data", invalid, [](Descriptor& given) { given.c.data = nullptr; }},
                    {"negative rows", invalid, [](Descriptor& given) { given.c.rows = -1; }},
                    {"shapes that do not match", invalid, mismatch_shapes},
                    {"a negative batch count", invalid, [](Descriptor& given) { given.call.batch_count = -1; }},
                    {"a batch of one output twice", {BALLAST_INVALID, BALLAST_UNSUPPORTED}, overlap_batch},
                    {"a device buffer but no queue", {BALLAST_INVALID, BALLAST_UNSUPPORTED}, [](Descriptor& given) {
                       given.c.memory = BALLAST_MEMORY_OPENCL;
                     }}});
}

std::string check_other_versions(const Subject& subject) {
  const std::vector<ballast_status> done{BALLAST_DONE}, unsupported{BALLAST_UNSUPPORTED};
  constexpr std::uint32_t unknown = 1U << 30;
  const auto longer_call = [](std::int64_t field) {
    return [field](Descriptor& given) {
      given.call.size = sizeof(ballast_call) + sizeof(field);
      given.newer_call_field = field;
    };
  };
  const auto longer_view = [](std::int64_t field) {
    return [field](Descriptor& given) {
      given.c.size = sizeof(ballast_view) + sizeof(field);
      given.newer_view_field = field;
    };
  };
  // The backend must not read past the end of an ABI 1.0 view, so an invalid pointer is put there.
  const auto first_view = [](Descriptor& given) {
    given.c.size = offsetof(ballast_view, batch_places);
    given.c.batch_places = reinterpret_cast<const std::int64_t*>(alignof(std::int64_t));
  };
  return try_edits(subject,
                   {{"a view of ABI 1.0", done, first_view},
                    {"a longer call whose new field is zero", done, longer_call(0)},
                    {"a longer view whose new field is zero", done, longer_view(0)},
                    {"an unknown field of the call", unsupported, longer_call(1)},
                    {"an unknown field of a view", unsupported, longer_view(1)},
                    {"an unknown operation", unsupported, [](Descriptor& given) { given.call.operation = unknown; }},
                    {"an unknown flag of the call", unsupported, [](Descriptor& given) { given.call.flags = unknown; }},
                    {"an unknown flag of a view", unsupported, [](Descriptor& given) { given.c.flags |= unknown; }},
                    {"an unknown type", unsupported, [](Descriptor& given) { given.c.type = unknown; }},
                    {"an unknown storage", unsupported, [](Descriptor& given) { given.c.storage = unknown; }}});
}

}  // namespace ballast::tools::conformance
