#include "dropin/clblast/operands.hpp"

#include "core/error.hpp"
#include "core/read_batch.hpp"
#include "core/view_facts.hpp"

namespace clblast {
namespace {

struct Statuses {
  StatusCode invalid, too_small, leading_dimension;
};

Statuses statuses_of(std::string_view name) {
  using enum StatusCode;
  if (name == "x") return {invalid_vector_x, insufficient_memory_x, invalid_value};
  if (name == "y" || name == "z") return {invalid_vector_y, insufficient_memory_y, invalid_value};
  if (name == "result") return {invalid_scalar, insufficient_memory_scalar, invalid_value};
  if (name == "b" || name == "patches" || name == "filters")
    return {invalid_matrix_b, insufficient_memory_b, invalid_leading_dimension_b};
  if (name == "c" || name == "results") return {invalid_matrix_c, insufficient_memory_c, invalid_leading_dimension_c};
  return {invalid_matrix_a, insufficient_memory_a, invalid_leading_dimension_a};
}

std::optional<size_t> bytes_in(void* buffer) {
  size_t bytes = 0;
  if (clGetMemObjectInfo(static_cast<cl_mem>(buffer), CL_MEM_SIZE, sizeof(bytes), &bytes, nullptr) != CL_SUCCESS)
    return std::nullopt;
  return bytes;
}

}  // namespace

StatusCode status_of(const ballast::detail::BadArgument& bad) {
  using Fault = ballast::detail::BadArgument::Fault;
  const std::string_view prefix = bad.prefix;
  if (prefix == "ld") return statuses_of(bad.parameter.name).leading_dimension;
  if (bad.fault == Fault::null && prefix.empty()) return statuses_of(bad.parameter.name).invalid;
  const bool is_extent = bad.fault == Fault::too_small || bad.fault == Fault::other;
  return is_extent ? StatusCode::invalid_dimension : StatusCode::invalid_value;
}

StatusCode check_buffers(const ballast::Call& call) {
  for (const ballast::View* view : {&call.a, &call.b, &call.c}) {
    if (view->type == ballast::Type::none) continue;
    const Statuses statuses = statuses_of(view->name.text);
    const std::optional<size_t> bytes = bytes_in(view->data);
    if (!bytes) return statuses.invalid;
    ballast::Range used{-1, 0};
    ballast::guarded([&] { used = footprint(*view, check_reach(*view, "", call.batch_count, ballast::Access::read)); });
    if (used.begin < 0 || std::cmp_greater(used.end, *bytes / bytes_of(view->type))) return statuses.too_small;
  }
  return StatusCode::success;
}

bool has_access_flags(const ballast::Call& call) {
  return std::ranges::any_of(std::array{&call.a, &call.b, &call.c}, [](const ballast::View* view) {
    cl_mem_flags flags = 0;
    if (view->type != ballast::Type::none)
      clGetMemObjectInfo(static_cast<cl_mem>(view->data), CL_MEM_FLAGS, sizeof(flags), &flags, nullptr);
    return (flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) != 0;
  });
}

MappedOperands::MappedOperands(const ballast::Call& call, cl_command_queue queue)
    : call_(call), queue_(queue), error_(clFinish(queue)) {
  for (ballast::View* view : {&call_.a, &call_.b, &call_.c}) {
    if (view->type == ballast::Type::none || error_ != CL_SUCCESS) continue;
    auto* const buffer = static_cast<cl_mem>(view->data);
    const bool is_written = buffer == call.c.data || (call.writes_b() && buffer == call.b.data);
    void*& address = addresses_[buffer];
    if (address == nullptr) {
      address = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | (is_written ? CL_MAP_WRITE : 0), 0,
                                   bytes_in(buffer).value_or(0), 0, nullptr, nullptr, &error_);
    }
    view->memory = ballast::Memory::host;
    view->data = address;
  }
}

MappedOperands::~MappedOperands() {
  for (const auto& [buffer, address] : addresses_) {
    if (address != nullptr) clEnqueueUnmapMemObject(queue_, buffer, address, 0, nullptr, nullptr);
  }
  clFinish(queue_);
}

}  // namespace clblast
