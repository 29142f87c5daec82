// The GEMM family computes C = alpha * A * B + beta * C for dense A and B, into all of C or one triangle of it. One
// factor may be symmetric or Hermitian instead. docs/architecture.md describes the kernels.
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/families/gemm/integer_plan.hpp"
#include "backends/opencl/families/gemm/launches.hpp"
#include "backends/opencl/families/gemm/search.hpp"
#include "backends/opencl/families/gemm/shape_classes.hpp"
#include "backends/opencl/model/plan.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace gemm {
namespace {

class GemmFamily final : public KernelFamily {
 public:
  [[nodiscard]] Family id() const override { return Family::gemm; }
  [[nodiscard]] std::span<const tuning::VariantSpec> variants() const override { return variant_specs(); }

  [[nodiscard]] Parameters portable(Type type, const DeviceInfo& device) const override {
    Parameters parameters;
    for (const auto& [tile, sums] : {std::pair{32, 4}, {16, 4}, {4, 2}, {1, 1}}) {
      parameters = presets(portable_variant.spec)
                       .with({{"tile_m", tile},
                              {"tile_n", tile},
                              {"tile_k", std::min(tile, 8)},
                              {"register_m", sums},
                              {"register_n", sums},
                              {"stages", 1},
                              {"unroll_k", 1}});
      if (!misfit(parameters, type, device)) break;
    }
    return parameters;
  }

  [[nodiscard]] bool is_meant_for(const Parameters& parameters, Type type, const DeviceInfo& device) const override {
    const ParameterValues values = values_of(parameters);
    const Variant& variant = *all_variants()[values.variant()];
    return variant.is_meant_for(type, device) && variant.has_instructions({values, type, device});
  }

  [[nodiscard]] std::optional<std::string> misfit(const Parameters& parameters, Type type,
                                                  const DeviceInfo& device) const override {
    return Config(values_of(parameters), type, device).misfit(device);
  }

  [[nodiscard]] ShapeClass classify(const Call& call, const DeviceInfo& device) const override {
    const bool has_no_other_way = !device.has_float64 && device.may_use_integers(call.type());
    return has_no_other_way || takes_integers(call, device) ? ShapeClass::integer : class_by_shape(call, device);
  }

  [[nodiscard]] Path choose_path(const Call& call, const ParameterValues& values,
                                 const DeviceInfo& device) const override {
    if (quantises(values)) return {};
    return choose_way(call, Config(values, call.type(), device), device).path();
  }

  void plan(const Call& call, const ParameterValues& values, Path path, PlanBuilder& builder) const override {
    const Config config(values, call.type(), builder.device());
    if (quantises(values)) return add_integer_launches(with_dense_factors(call, builder), config, builder);
    const Way way = Way::of(path);
    add_launches(call, config_on(way, config), way, builder);
  }

  [[nodiscard]] std::vector<Path> paths(const Call& call, const ParameterValues& values,
                                        const DeviceInfo& device) const override {
    // The copy of a symmetric factor needs the device's own doubles.
    if (has_mirrored_factor(call) && !device.computes_in(call.type())) return {};
    if (quantises(values)) return {Path{}};
    const Config config(values, call.type(), device);
    std::vector<Path> all;
    for (std::uint32_t bits = 0; bits < Way::count; ++bits) {
      const auto path = static_cast<Path>(bits);
      if (is_possible(Way::of(path), call, config, device)) all.push_back(path);
    }
    return all;
  }

  [[nodiscard]] std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                                     const DeviceInfo& device) const override {
    const Way way = Way::of(path);
    const Config given(values, call.type(), device);
    if (quantises(values)) return integer_check_shapes(given);
    if (way.few_terms)
      return {{.m = 261, .n = 11, .k = most_few_terms}, {.m = 5, .n = 139, .k = 5}, {.m = 5, .n = 39, .k = 3}};
    const Config config = has_own_tiles(way, given) ? config_on(way, given) : given;
    const Index tile_m = config.tiles.m, tile_n = config.tiles.n, tile_k = config.tiles.k;
    const Index slices = way.sliced ? 2 : 1;
    if (config.variant->has_flexible_tiles) {
      const Index columns = config.tiles.register_n;
      return {{.m = 53, .n = 2 * columns + 1, .k = slices * tile_k + 19},
              {.m = tile_m, .n = 4 * columns, .k = 16, .aligned = true},
              {.m = tile_m + 37, .n = 5 * columns + 2, .k = 7}};
    }
    const Index past_all_stages = slices * (config.tiles.stages + 1) * tile_k;
    // The aligned path copies up to four elements at a time, and most kernels cannot copy fewer at a line's end.
    const Index grain = way.aligned && !config.variant->takes_ragged_lines ? 4 : 1;
    const auto ragged = [&](Index whole, Index odd) { return round_up(whole + odd, grain); };
    const Index three_tiles = 2 * (call.c.dense() ? tile_m : std::max(tile_m, tile_n));
    // Whole tiles of an aligned C are stored in wider pieces, whatever A and B are. A triangle gets an odd and an even
    // number of tiles along its side.
    std::vector<CheckShape> shapes{
        {ragged(tile_m, 0), ragged(tile_n, 0), ragged(slices * tile_k, 0), 0, way.aligned, true},
        {ragged(three_tiles, 5), ragged(tile_n, 9), ragged(past_all_stages, 3), 0, way.aligned},
        {ragged(call.c.dense() ? tile_m / 2 : tile_m, 3), ragged(2 * tile_n, 1), ragged(0, 3), 0, way.aligned}};
    // The copy engine stores such a C, ragged tiles included.
    if (config.variant->has_copy_engine)
      shapes.insert(shapes.begin() + 1, {tile_m + 72, tile_n + 9, slices * tile_k + 3, 0, way.aligned, true});
    // A tiny C gets enough slices for several work-items to add each sum, in more than one batch of loads.
    const Index deep = std::min(40 * std::max(config.tiles.slice_cost, tile_k), Index{1} << 15);
    if (way.sliced || way.sliced_tail)
      shapes.insert(shapes.begin() + 1, {ragged(0, 3), ragged(0, 2), ragged(deep, 0), 0, way.aligned});
    return shapes;
  }

  [[nodiscard]] bool quantises(const ParameterValues& values) const override {
    return all_variants()[values.variant()] == &integer_variant;
  }

  [[nodiscard]] bool needs_positive_terms(const ParameterValues& values, Type type,
                                          const DeviceInfo& device) const override {
    const Config config(values, type, device);
    return config.variant->needs_positive_terms(config);
  }

  // There is one call for each pair of transposes, and one for each Hermitian factor. Conjugation, triangles and
  // batches need no program of their own.
  [[nodiscard]] std::vector<Call> sample_calls(Type type) const override {
    std::vector<Call> calls{dense_product(type, 8, 8, 8), dense_product(type, 8, 8, 8, true, false),
                            dense_product(type, 8, 8, 8, false, true), dense_product(type, 8, 8, 8, true, true)};
    calls[1].a = calls[1].a.conjugated();
    calls[1].c.structure = is_complex(type) ? Structure::hermitian : Structure::symmetric;
    calls[2].b = calls[2].b.conjugated();
    calls[2].c.structure = Structure::symmetric;
    calls[2].c.upper = true;
    calls[3] = sample::listed(calls[3]);
    if (is_half(type)) return calls;
    // A smaller matrix would be expanded first.
    constexpr Index order = 1024;
    const View hermitian = sample::lower(type, Structure::hermitian, Storage::full, order);
    calls.push_back(dense_product(type, order, 8, order));
    calls.back().a = hermitian;
    calls.push_back(dense_product(type, 8, order, order));
    calls.back().b = hermitian;
    calls.back().b.upper = true;
    return calls;
  }

  [[nodiscard]] std::vector<Call> workload(Type type, ShapeClass shape, const DeviceInfo& device) const override {
    return products_of_class(type, shape, device);
  }

  [[nodiscard]] std::vector<Parameters> candidates(Type type, ShapeClass shape,
                                                   const DeviceInfo& device) const override {
    return search_space(type, shape, device);
  }
};

}  // namespace
}  // namespace gemm

const KernelFamily& gemm_family() {
  static constexpr gemm::GemmFamily family;
  return family;
}

}  // namespace ballast::opencl
