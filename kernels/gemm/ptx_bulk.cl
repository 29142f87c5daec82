// Wraps the instructions of NVIDIA's copy engine (TMA), which moves whole blocks at the word of one work-item.

#define IN_LOCAL(pointer) "r"((uint)(ulong)(pointer))

// Describes a matrix to the engine. Its layout is private.
typedef struct __attribute__((aligned(128))) {
  uint words[32];
} MatrixMap;

// A whole warp calls this. The matrix has `lines` of `length` halves, `stride` apart, and is moved in blocks of
// `block_lines` by `block_length`. In local memory each line of a block takes 64 halves, however short it is. Other
// work-items may use the map after a barrier.
FUNCTION void describe_matrix(global MatrixMap* map, local MatrixMap* draft, global const stored* first, int length,
                              int lines, long stride, int block_length, int block_lines) {
  const uint lane = (uint)get_local_id(0) % 32;
  draft->words[lane] = 0;
  __asm__ volatile("bar.warp.sync -1;" ::: "memory");
#define SET(field, bits, value) "tensormap.replace.tile." field ".shared::cta.b1024.b" bits " [%0], " value ";"
  // clang-format off
  // The rank is one less than the dimensions. Type 1 has 16 bits, and mode 3 swizzles lines of 128 bytes.
  if (lane == 0) __asm__ volatile(
      SET("global_address", "64", "%1") SET("rank", "32", "1")
      SET("box_dim", "32", "0, %6") SET("box_dim", "32", "1, %5")
      SET("global_dim", "32", "0, %2") SET("global_dim", "32", "1, %3") SET("global_stride", "64", "0, %4")
      SET("element_stride", "32", "0, 1") SET("element_stride", "32", "1, 1")
      SET("elemtype", "32", "1") SET("interleave_layout", "32", "0")
      SET("swizzle_mode", "32", "3") SET("fill_mode", "32", "0")
      :: IN_LOCAL(draft), "l"(first), "r"(length), "r"(lines), "l"(2 * stride), "r"(block_lines), "r"(block_length) : "memory");
  // clang-format on
  __asm__ volatile(
      "bar.warp.sync -1;"
      "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [%0], [%1], 128;" ::"l"(
          map),
      IN_LOCAL(draft)
      : "memory");
  // Without the wait, the assembler may let a copy overtake the fence.
  __asm__ volatile(
      "fence.proxy.tensormap::generic.acquire.gpu [%0], 128; cp.async.bulk.commit_group; cp.async.bulk.wait_group.read "
      "0;" ::"l"(map)
      : "memory");
}

// A Signal counts the bytes that arrive in a stage. Its phase flips each time that `callers` calls of expect_bytes()
// have been met.
typedef ulong Signal;

FUNCTION void start_signal(local Signal* signal, int callers) {
  __asm__ volatile("mbarrier.init.shared::cta.b64 [%0], %1; fence.proxy.async.shared::cta;" ::IN_LOCAL(signal),
                   "r"(callers)
                   : "memory");
}

FUNCTION void expect_bytes(local Signal* signal, int bytes) {
  __asm__ volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::IN_LOCAL(signal), "r"(bytes) : "memory");
}

FUNCTION void wait_for_phase(local Signal* signal, uint phase) {
  uint is_over;
  do {
    __asm__ volatile("{.reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
                     : "=r"(is_over)
                     : IN_LOCAL(signal), "r"(phase)
                     : "memory");
  } while (!is_over);
}

// Starts to copy the block that begins at this place along a line, and at this line. What lies outside becomes zeros.
FUNCTION void start_block_load(local stored* to, global const MatrixMap* map, int along, int line,
                               local Signal* signal) {
  __asm__ volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" ::
          IN_LOCAL(to),
      "l"(map), "r"(along), "r"(line), IN_LOCAL(signal)
      : "memory");
}

// What lies outside the matrix is dropped.
FUNCTION void start_block_store(local const stored* from, global const MatrixMap* map, int along, int line) {
  __asm__ volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.tile.bulk_group [%1, {%2, %3}], [%0]; cp.async.bulk.commit_group;" ::
          IN_LOCAL(from),
      "l"(map), "r"(along), "r"(line)
      : "memory");
}

// Waits until this work-item's stores have read their local memory.
FUNCTION void wait_for_bulk_stores(void) { __asm__ volatile("cp.async.bulk.wait_group.read 0;" ::: "memory"); }
