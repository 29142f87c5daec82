// Mistakes in the kernels' source, each of which the self-check must catch. When a kernel changes so that a `find` is
// gone, the test fails: give that mutant the new text of the same mistake.
#include <gmock/gmock.h>

#include "tests/device/callers_device.hpp"
#include "tests/faults/rig/outcome.hpp"
#include "tests/faults/rig/subjects.hpp"
#include "tests/ladder/witness.hpp"
#include "tests/support/files.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using namespace witness;

struct KernelMutant {
  const char* name;
  Witness witness;
  const char* file;  // under kernels/
  std::string find;
  std::string replacement;

  [[nodiscard]] fault::Rule rule() const {
    return {.effect = fault::Effect::rewrite, .find = find, .replacement = replacement};
  }
};

void PrintTo(const KernelMutant& mutant, std::ostream* stream) { *stream << mutant.name; }

constexpr Type real_double = Type::float64, complex_double = Type::complex128;
constexpr Index long_vector = 70'001;

std::vector<KernelMutant> first_mutants() {
  return {
      {"gemm_k_tail_dropped", gemm(), "gemm/portable.cl", "left > -TILE_K", "left >= 0"},
      {"map_conjugate_lost", conjugated_axpy(), "map.cl", "conjugate_if(x_view.conjugate, ", "conjugate_if(false, "},
      {"reduce_last_tie_wins", reduction(Reduction::index_of_max_magnitude), "reduce.cl", "y.index < x.index",
       "y.index > x.index"},
      {"matrix_vector_beta_zero_reads_y", gemv(), "view.cl", "if (!is_zero(beta)) value +=", "value +="}};
}

std::vector<KernelMutant> gemm_mutants() {
  const Witness cpu = on_cpu_variant(gemm()), complex_cpu = on_cpu_variant(gemm(complex_double));
  return {
      {"gemm_tile_sizes_swapped_when_aligned", aligned_gemm(), "gemm/entry.cl", "position.x * grid.tile_m",
       "position.x * (ALIGNED ? grid.tile_n : grid.tile_m)"},
      {"gemm_k_padding_read_when_aligned", aligned_gemm(), "gemm/portable.cl", "depth_step < depth",
       "depth_step < depth + ALIGNED"},
      {"gemm_stage_overwritten_too_soon", gemm(), "gemm/portable.cl", "accumulate(sums, current,",
       "accumulate(sums, workspace->stages,"},
      {"gemm_conjugate_lost", conjugated_gemm(), "gemm/portable.cl", "conjugate_if(conjugated, ",
       "conjugate_if(false, "},
      {"gemm_a_in_float", gemm(complex_double), "element.cl", "sum.x + x.x * y.x", "sum.x + (float)x.x * y.x"},
      {"gemm_imaginary_b_in_float", gemm(complex_double), "element.cl", "sum.y + x.x * y.y",
       "sum.y + x.x * (float)y.y"},
      {"gemm_sums_in_float", gemm(), "element.cl", "return x * y + sum;", "return x * y + (float)sum;"},
      {"gemm_inputs_in_tf32", gemm(Type::float32), "element.cl", "return x * y + sum;",
       "return as_float(as_int(x) & -8192) * y + sum;"},
      {"gemm_float_in_edge_tiles", gemm(), "gemm/arguments.cl", "block.alpha = alpha;",
       "block.alpha = block.rows < rows ? (float)alpha : alpha;"},
      {"gemm_one_row_too_many", gemm(), "gemm/tile.cl", "(row < c->rows)", "(row <= c->rows)"},
      {"gemm_diagonal_left_out", triangle_gemm(), "gemm/tile.cl", ">= c->lowest)", "> c->lowest)"},
      {"gemm_hermitian_diagonal_not_real", triangle_gemm(complex_double), "gemm/arguments.cl", "(c.hermitian ? ",
       "(false ? "},
      {"gemm_triangle_tile_skipped", triangle_gemm(), "gemm/arguments.cl", "c->lowest >= c->rows", "c->lowest > 0"},
      {"gemm_short_last_band", gemm(), "gemm/tile.cl", "min(band, tiles_m - first_row)", "band"},
      {"gemm_batch_stride_of_b_lost", batched_gemm(), "gemm/entry.cl", "item_of(b_data, b, batch_lists, item)",
       "item_of(b_data, b, batch_lists, 0)"},
      {"gemm_slices_overlap", long_gemm(), "gemm/entry.cl", "min(grid.k, start + grid.slice_depth)", "grid.k"},
      {"gemm_image_not_conjugated", hemm_in_place(), "gemm/mirror.cl", "& -operand->mirror.is_hermitian", "& 0"},
      {"gemm_factors_diagonal_not_real", hemm_in_place(), "gemm/mirror.cl", "| !operand->mirror.is_hermitian", "| 1"},
      {"gemm_diagonal_read_as_dense", hemm_in_place(), "gemm/portable.cl", " && !crosses)", ")"},
      {"gemm_cpu_beta_for_every_block_of_k", cpu, "gemm/cpu.cl", ", c.beta = from_real(1)", ""},
      {"gemm_cpu_beta_zero_reads_c", cpu, "gemm/cpu.cl", "beta == 0 ? ", "false ? "},
      {"gemm_cpu_complex_beta_taken_for_real", complex_cpu, "gemm/cpu.cl", " && is_real(c->beta)", ""},
      {"gemm_cpu_real_beta_squared", complex_cpu, "gemm/cpu.cl", "beta = real_part(c->beta)",
       "beta = real_part(c->beta * c->beta)"}};
}

std::vector<KernelMutant> other_mutants() {
  const Witness wide_dot = dot(real_double, long_vector), norm = reduction(Reduction::euclidean_norm);
  return {
      {"map_rotation_sign", rot(), "map.cl", "map.rotation[2] * x", "-map.rotation[2] * x"},
      {"map_wide_chunks_overlap", axpy(real_double, long_vector), "map.cl", "first + id * WIDTH", "first + id"},
      {"map_tail_one_short", axpy(), "map.cl", "i < rows.end; i += step", "i < rows.end - 1; i += step"},
      {"reduce_tail_dropped", dot(), "reduce.cl", "i = tiles.end + id", "i = rows.end + id"},
      {"reduce_wide_lane_lost", wide_dot, "reduce.cl", "int w = 1; w < WIDTH", "int w = 2; w < WIDTH"},
      {"reduce_one_part_for_each_item", wide_dot, "reduce.cl", "part += GROUP_SIZE", "part += parts"},
      {"reduce_complex_product_sign", dot(complex_double), "reduce.cl", "sum.value -= ", "sum.value += "},
      {"reduce_norm_overflows", norm, "reduce.cl", "fabs(x) > BIG", "false"},
      {"reduce_norm_underflows", norm, "reduce.cl", "fabs(x) < SMALL", "false"},
      {"reduce_root_in_float", norm, "reduce.cl", ": sqrt(middle)", ": sqrt((float)middle)"},
      {"reduce_modulus_for_magnitude", reduction(Reduction::index_of_max_magnitude, 301, complex_double), "reduce.cl",
       "fabs(real_part(x)) + fabs(imaginary_part(x))", "hypot(real_part(x), imaginary_part(x))"},
      {"reduce_first_tie_of_an_item_loses", reduction(Reduction::index_of_max_magnitude), "reduce.cl",
       "rank(kind, x) > sum.value", "rank(kind, x) >= sum.value"},
      {"matrix_vector_mirror_not_conjugated", structured_mv(complex_double, Structure::hermitian, Storage::full),
       "view.cl", "(view.structure == HERMITIAN);", "false;"},
      {"matrix_vector_hermitian_diagonal_not_real", structured_mv(complex_double, Structure::hermitian, Storage::full),
       "view.cl", "ONE : real_if(view.structure == HERMITIAN, ", "ONE : real_if(false, "},
      {"matrix_vector_band_edge_lost", structured_mv(real_double, Structure::symmetric, Storage::band), "view.cl",
       "span(i - view.below, ", "span(i - view.below + 1, "},
      {"matrix_vector_packed_index", structured_mv(real_double, Structure::symmetric, Storage::packed_columns),
       "view.cl", "line * (line + 1)", "line * (line - 1)"},
      {"matrix_vector_edge_chunk_lost", gemv(302), "chunk.cl", "w < count ? widen", "false ? widen"},
      {"matrix_vector_row_tail_dropped", transposed_gemv(302), "matrix_vector/along_rows.cl", "if (j < end)",
       "if (false)"},
      {"matrix_vector_first_part_lost", long_gemv(), "matrix_vector/add_parts.cl", "long first = id >> shift;",
       "long first = (id >> shift) + 1;"},
      {"rank_update_second_alpha_not_conjugated", her2(), "rank_update.cl", "conjugate_if(hermitian, scale(",
       "conjugate_if(false, scale("},
      {"rank_update_fills_the_other_triangle", her2(), "rank_update.cl", " || !is_stored(c, i + w, j + u)", ""},
      {"rank_update_beta_lost_in_whole_tiles", ger(), "rank_update.cl", "scale(beta, cs[u][w])", "cs[u][w]"},
      {"block_solve_reciprocal_in_float", trsm(), "block_solve/divide.cl", "real value = d;", "real value = (float)d;"},
      {"block_solve_divisor_not_conjugated", trsm(7, complex_double), "block_solve/divide.cl", "ldexp(-d.y,",
       "ldexp(d.y,"},
      {"block_solve_unit_diagonal_read", unit_trsm(), "block_solve/block.cl", " && !a.unit_diagonal", ""},
      {"block_solve_known_part_one_short", trsv(), "block_solve/column.cl", "span(0, first)", "span(1, first)"},
      {"reduce_search_starts_from_zero", reduction(Reduction::index_of_max), "reduce.cl", "-INFINITY", "0"},
      {"map_factor_lost_in_the_tail", hadamard(), "map.cl", "if (HAS_FACTOR) old_x = multiply(old_x, strided",
       "if (false) old_x = multiply(old_x, strided"},
      {"gemm_list_stuck_at_its_first_place", listed_gemm(), "element.cl", "!= 0, item)", "!= 0, 0)"},
      {"gemm_sums_in_fp16", gemm(Type::float16), "element.cl", "return x * y + sum;",
       "ushort h; vstore_half(x * y + sum, 0, (half*)&h); return vload_half(0, (half*)&h);"},
      {"gemm_bf16_cut_off", gemm(Type::bfloat16), "element.cl", "bits + 0x7fff + (bits >> 16 & 1)", "bits"},
      {"pack_middle_column_left_in_place", transpose_in_place(), "pack/in_place.cl",
       "(in_short && tile_col == pair) ? 0", "(tile_col == pair && 2 * pair + 1 == tiles) ? 0"},
      {"pack_short_band_swapped_twice", transpose_in_place(), "pack/in_place.cl", "2 * pair >= tiles || ", ""},
      {"pack_skewed_rows_not_fetched", transpose(301), "pack/copy.cl", "#if SKEW > 0", "#if 0"},
      {"pack_skew_lost_in_whole_tiles", transpose(301), "pack/copy.cl", "position_in(to, pass) - early",
       "position_in(to, pass)"},
      {"pack_edge_tiles_lost", transpose(), "pack/copy.cl", "if (!holds(", "if (!plain || !holds("},
      {"pack_hermitian_diagonal_not_real", hemm(), "view.cl", "real_if(is_hermitian && i == j, ", "real_if(false, "}};
}

std::vector<KernelMutant> harmless_mutants() {
  return {{"gemm_tiles_in_plain_order", triangle_gemm(), "gemm/tile.cl", "triangle ? folded : column", "column"},
          {"map_without_its_fast_path", axpy(), "map.cl", "if ((int)!in_order & ", "if (0 & "}};
}

TEST(KernelMutantTexts, AreStillInTheKernels) {
  for (const auto& mutants : {first_mutants(), gemm_mutants(), other_mutants(), harmless_mutants()}) {
    for (const KernelMutant& mutant : mutants) {
      const std::string source = read_file(std::filesystem::path(BALLAST_SOURCE_DIR) / "kernels" / mutant.file);
      EXPECT_NE(source.find(mutant.find), std::string::npos) << mutant.name << ": " << mutant.find;
    }
  }
}

class KernelMutants : public testing::TestWithParam<KernelMutant> {};

TEST_P(KernelMutants, AreCaught) {
  SKIP_UNLESS(std::string_view(GetParam().file) != "block_solve/column.cl" || !runs_on_pocl_5(), other_than_pocl_5);
  EXPECT_EQ(self_check_of(GetParam().witness), Verdict::passed);
  const fault::Injection injection({GetParam().rule()});
  EXPECT_EQ(self_check_of(GetParam().witness), Verdict::wrong);
  EXPECT_GT(injection.strikes(), 0);
}

INSTANTIATE_TEST_SUITE_P(, KernelMutants, testing::ValuesIn(first_mutants()), ByName());
INSTANTIATE_TEST_SUITE_P(LongGemm, KernelMutants, testing::ValuesIn(gemm_mutants()), ByName());
INSTANTIATE_TEST_SUITE_P(LongOthers, KernelMutants, testing::ValuesIn(other_mutants()), ByName());

// The check objects to wrong results, not to changes.
class LongHarmlessMutants : public KernelMutants {};

TEST_P(LongHarmlessMutants, PassAndAreRight) {
  const fault::Injection injection({GetParam().rule()});
  const OpenedPlugin plugin = open_tuned({.strict = BALLAST_SWITCH_ON});
  EXPECT_TRUE(Problem(GetParam().witness.form, {331, 203, 77}).is_solved_by(plugin));
  EXPECT_GT(injection.strikes(), 0);
  EXPECT_THAT(Outcome(plugin).steps, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(, LongHarmlessMutants, testing::ValuesIn(harmless_mutants()), ByName());

}  // namespace
}  // namespace ballast::test
