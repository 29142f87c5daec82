#include "backends/opencl/families/pack/column_plan.hpp"

#include "backends/opencl/families/common/kernel_view.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

Index rows_of_group(const PackParameters& parameters) { return std::max(2 * parameters.group_size, 128); }

Index longest_column(const View& view) {
  return view.storage == Storage::band ? std::min(view.rows, view.lower_band + view.upper_band + 1) : view.rows;
}

}  // namespace

bool goes_by_columns(const Call& call) { return converts(call) || call.has_window(); }

void launch_by_columns(const Call& call, const PackParameters& parameters, PlanBuilder& builder) {
  const Index tiles = divide_up(longest_column(call.c), rows_of_group(parameters));
  const auto launch = [&](const char* file, Type type, std::string_view kernel, const Arguments& arguments) {
    builder.launch({Program({"view.cl", file}, type)
                        .define("group_size", parameters.group_size)
                        .define("rows", rows_of_group(parameters)),
                    kernel,
                    {tiles * call.c.cols, 1, call.batch_count},
                    {parameters.group_size},
                    arguments});
  };
  if (call.has_window()) {
    return launch("pack/windows.cl", call.type(), call.operation == Operation::fold ? "fold" : "unfold",
                  {call.window, positions_along(call.window.width), tiles, call.a, KernelView(call.a, builder), call.c,
                   KernelView(call.c, builder)});
  }
  const bool widens = is_half(call.a.type);
  const View &halves = widens ? call.a : call.c, &floats = widens ? call.c : call.a;
  launch("pack/convert.cl", halves.type, "convert_tiles",
         {as_flag(widens), tiles, halves, KernelView(halves, builder), floats, KernelView(floats, builder)});
}

// Each shape gives some column of the output more than one work-group. With a window, m is the image's width.
CheckShape column_check_shape(const Call& call, const PackParameters& parameters) {
  const Index rows = rows_of_group(parameters);
  return {.m = call.has_window() ? rows + 1 : rows + 5, .n = 2, .band = rows + 1};
}

}  // namespace ballast::opencl
