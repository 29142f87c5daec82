// Mistakes in launch plans, each of which the self-check must catch.
#include <gtest/gtest.h>

#include "tests/ladder/witness.hpp"

namespace ballast::test {
namespace {

using Launches = std::vector<opencl::Launch>;

struct PlanMutant {
  const char* name;
  Witness witness;
  PlanMutation mutation;
};

void PrintTo(const PlanMutant& mutant, std::ostream* stream) { *stream << mutant.name; }

Scalar as_floats(Scalar value) { return std::complex<float>(value); }

void drop_last_group(Launches& launches) {
  launches.front().groups.x = std::max<Index>(launches.front().groups.x - 1, 1);
}
void drop_last_slice(Launches& launches) {
  launches.front().groups.y = std::max<Index>(launches.front().groups.y - 1, 1);
}
void drop_last_launch(Launches& launches) { launches.pop_back(); }
void reverse_launches(Launches& launches) { std::ranges::reverse(launches); }
void repeat_last_launch(Launches& launches) { launches.push_back(launches.back()); }
void ignore_alpha(Call& call) { call.alpha = 1; }
void conjugate_alpha(Call& call) { call.alpha = std::conj(call.alpha); }
void other_triangle(View& view) { view.upper = !view.upper; }

std::vector<PlanMutant> plan_mutants() {
  using namespace witness;
  constexpr Type complex = Type::complex128;
  return {
      {"gemm_grid_one_tile_short", gemm(), {.of_launches = drop_last_group}},
      {"gemm_k_rounded_down_to_tiles", gemm(), {[](Call& call) {
         call.a.cols = call.b.rows = std::max<Index>(call.a.cols / 8 * 8, 1);
       }}},
      {"gemm_m_cut_to_the_tiles_of_n", aligned_gemm(), {[](Call& call) {
         call.c.rows = call.a.rows = call.c.rows / 8 * 8;
       }}},
      {"gemm_leading_dimension_taken_for_m", gemm(), {[](Call& call) { call.a.col_stride = call.a.rows; }}},
      {"gemm_offset_lost", gemm(), {[](Call& call) { call.b.offset = 0; }}},
      {"gemm_conjugate_lost", conjugated_gemm(), {[](Call& call) { call.a.conjugate = false; }}},
      {"gemm_alpha_in_float", gemm(complex), {[](Call& call) { call.alpha = as_floats(call.alpha); }}},
      {"gemm_beta_in_float", gemm(complex), {[](Call& call) { call.beta = as_floats(call.beta); }}},
      {"gemm_beta_without_its_imaginary_part", gemm(complex), {[](Call& call) { call.beta.imag(0); }}},
      {"gemm_alpha_and_beta_swapped", gemm(), {[](Call& call) { std::swap(call.alpha, call.beta); }}},
      {"gemm_wrong_triangle", triangle_gemm(), {[](Call& call) { other_triangle(call.c); }}},
      {"gemm_both_triangles", triangle_gemm(), {[](Call& call) { call.c.structure = Structure::general; }}},
      {"gemm_hermitian_taken_for_symmetric", triangle_gemm(complex), {[](Call& call) {
         call.c.structure = Structure::symmetric;
       }}},
      {"gemm_batch_stride_lost", batched_gemm(), {[](Call& call) { call.b.batch_stride = 0; }}},
      {"gemm_last_batch_item_lost", batched_gemm(), {[](Call& call) { --call.batch_count; }}},
      {"gemm_last_slice_lost", long_gemm(), {.of_launches = drop_last_slice}},
      {"gemm_slices_added_too_early", long_gemm(), {.of_launches = reverse_launches}},
      {"gemm_slices_added_twice", long_gemm(), {.of_launches = repeat_last_launch}},
      {"map_tail_lost", axpy(), {.of_launches = drop_last_group}},
      {"map_one_element_too_many", axpy(), {[](Call& call) { call.a.rows = ++call.c.rows; }}},
      {"map_result_in_the_input", axpy(), {[](Call& call) { std::swap(call.a, call.c); }}},
      {"map_rotation_transposed", rot(), {[](Call& call) { std::swap(call.rotation[1], call.rotation[2]); }}},
      {"reduce_last_part_lost", dot(Type::float64, 9001), {.of_launches = drop_last_group}},
      {"reduce_parts_never_joined", dot(Type::float64, 9001), {.of_launches = drop_last_launch}},
      {"reduce_last_element_lost", reduction(Reduction::index_of_max_magnitude), {[](Call& call) { --call.a.rows; }}},
      {"reduce_first_element_lost", reduction(Reduction::euclidean_norm), {[](Call& call) {
         call.a = call.a.block({1, call.a.rows}, {0, 1});
       }}},
      {"matrix_vector_last_rows_lost", gemv(), {.of_launches = drop_last_group}},
      {"matrix_vector_band_one_too_narrow",
       structured_mv(Type::float64, Structure::symmetric, Storage::band),
       {[](Call& call) { --call.a.lower_band; }}},
      {"matrix_vector_packed_the_other_way",
       structured_mv(Type::float64, Structure::symmetric, Storage::packed_columns),
       {[](Call& call) { other_triangle(call.a); }}},
      {"rank_update_last_tile_lost", ger(), {.of_launches = drop_last_group}},
      {"rank_update_alpha_conjugated", her2(), {conjugate_alpha}},
      {"rank_update_second_product_lost", her2(5), {.of_launches = drop_last_launch}},
      {"block_solve_alpha_lost", trsm(), {ignore_alpha}},
      {"block_solve_unit_diagonal_read", unit_trsm(), {[](Call& call) { call.a.unit_diagonal = false; }}},
      {"block_solve_blocks_in_the_wrong_order", trsm(29), {.of_launches = reverse_launches}},
      {"block_solve_last_level_lost", trmm(45), {.of_launches = drop_last_launch}},
      {"pack_corner_tile_lost", transpose(), {.of_launches = drop_last_group}},
      {"pack_last_skewed_tile_lost", transpose(301), {.of_launches = drop_last_group}},
      {"pack_last_band_lost", transpose_in_place(), {.of_launches = drop_last_slice}},
      {"pack_mirror_not_conjugated", hemm(), {[](Call& call) { call.a.structure = Structure::symmetric; }}}};
}

class PlanMutants : public testing::TestWithParam<PlanMutant> {};

TEST_P(PlanMutants, AreCaught) {
  EXPECT_EQ(self_check_of(GetParam().witness), Verdict::passed);
  EXPECT_EQ(self_check_of(GetParam().witness, GetParam().mutation), Verdict::wrong);
}

// Only the real ones share their programs with other tests.
std::vector<PlanMutant> plan_mutants_in(Type type) {
  std::vector<PlanMutant> mutants = plan_mutants();
  std::erase_if(mutants, [&](const PlanMutant& mutant) { return mutant.witness.form.type() != type; });
  return mutants;
}

INSTANTIATE_TEST_SUITE_P(, PlanMutants, testing::ValuesIn(plan_mutants_in(Type::float64)), ByName());
INSTANTIATE_TEST_SUITE_P(Long, PlanMutants, testing::ValuesIn(plan_mutants_in(Type::complex128)), ByName());

}  // namespace
}  // namespace ballast::test
