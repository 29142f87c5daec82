// Wraps the NVIDIA instructions that half_stage.cl and its users need besides those of ptx.cl. Only compute
// capability 9.0 has them.

// The driver asks for sm_90, which lacks wgmma. PTX lets a directive raise the target for the text that follows it.
FUNCTION void raise_target(void) { __asm__ volatile(".target sm_90a" ::: "memory"); }

// Lets the matrix units see the copies that have arrived for this work-item.
FUNCTION void publish_copies(void) { __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

// Returns the wgmma descriptor for swizzled lines of 128 bytes. Panels are 8192 bytes apart, and groups of 8 lines are
// 1024 bytes apart.
FUNCTION ulong matrix_at(local const stored* first) {
  return 1UL << 62 | 1024UL / 16 << 32 | 8192UL / 16 << 16 | ((uint)(ulong)first & 0x3ffff) / 16;
}

#define SUMS_8(i)                                                                                             \
  "+f"(c[i]), "+f"(c[i + 1]), "+f"(c[i + 2]), "+f"(c[i + 3]), "+f"(c[i + 4]), "+f"(c[i + 5]), "+f"(c[i + 6]), \
      "+f"(c[i + 7])
#define SUMS_32(i) SUMS_8(i), SUMS_8(i + 8), SUMS_8(i + 16), SUMS_8(i + 24)
#define SUMS_OF_64 SUMS_32(0)
#define SUMS_OF_128 SUMS_OF_64, SUMS_32(32)
#define SUMS_OF_192 SUMS_OF_128, SUMS_32(64)
#define SUMS_OF_256 SUMS_OF_192, SUMS_32(96)
// clang-format off
#define NAMES_OF_64 \
  "%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30," \
  "%31,%32,%33"
#define NAMES_OF_128 NAMES_OF_64 "," \
  "%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60," \
  "%61,%62,%63,%64,%65"
#define NAMES_OF_192 NAMES_OF_128 "," \
  "%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92," \
  "%93,%94,%95,%96,%97"
#define NAMES_OF_256 NAMES_OF_192 "," \
  "%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,%112,%113,%114,%115,%116,%117,%118,%119," \
  "%120,%121,%122,%123,%124,%125,%126,%127,%128,%129"
// clang-format on
#define TEXT_EXPANDED(x) #x
#define TEXT(x) TEXT_EXPANDED(x)
#if HALF_FORMAT == BFLOAT
#define INPUT_TYPES ".bf16.bf16"
#else
#define INPUT_TYPES ".f16.f16"
#endif
#if B_ALONG_DEPTH
#define B_TURNED "0"
#else
#define B_TURNED "1"
#endif
#if A_ALONG_DEPTH
#define A_TURNED "0"
#else
#define A_TURNED "1"
#endif

// Starts c += a * b on TILE_M x 16 and 16 x 64 matrices, for four warps. The instruction computes the transpose.
// With g = lane / 4 and t = lane % 4, c[4 i + 2 j + h] is row 8 i + 2 t + h of column 16 warp + 8 j + g.
FUNCTION void start_product(float* c, local const stored* a, local const stored* b) {
  ulong left = matrix_at(b), right = matrix_at(a);
  // clang-format off
  __asm__ volatile("wgmma.mma_async.sync.aligned.m64n" TEXT(TILE_M) "k16.f32" INPUT_TYPES
                   " {" PASTE(NAMES_OF_, TILE_M) "}, %0, %1, 1, 1, 1, " B_TURNED ", " A_TURNED ";"
                   : "+l"(left), "+l"(right), PASTE(SUMS_OF_, TILE_M));
  // clang-format on
}

// Call start_product() only between these two functions.
FUNCTION void open_product_group(void) { __asm__ volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
FUNCTION void close_product_group(void) { __asm__ volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }

// Waits for all groups but the newest `pending`.
#define wait_for_product_groups(pending) __asm__ volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(pending) : "memory")

// Keeps the optimiser from reading the sums before a wait that precedes this.
FUNCTION void collect_sums(float* c) { __asm__ volatile("" : PASTE(SUMS_OF_, TILE_M)::"memory"); }
