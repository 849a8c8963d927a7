package dev.classvault.server;

/**
 * Divides the server's heap, except for the block cache, whose size is in {@link ServerLimits}.
 * Every queue and cache that grows with the load is bounded here, so no load exhausts the heap.
 */
record HeapBudget(long heap) {
  private static final int MOST_READERS = 32;

  /** Bytes for requests that are arriving, or waiting for their answers. */
  long requests() {
    return heap / 8;
  }

  /** Bytes for the records and name tables of releases. */
  long releases() {
    return heap / 16;
  }

  /** Bytes for the license caches. */
  long licenses() {
    return heap / 8;
  }

  int recordReaders() {
    return MOST_READERS;
  }

  /** Threads that read blocks. Each holds one block, which at 512 KiB can take 1 MiB of heap. */
  int blockReaders() {
    return onePerHeapBytes(8 << 20, MOST_READERS);
  }

  /** The length of a read queue: enough for every connection to read ahead. */
  int queuedReads() {
    return onePerHeapBytes(8 << 10, 1 << 16);
  }

  int unlistedReaders() {
    return MOST_READERS / 2;
  }

  /**
   * The queue length for unknown tokens. It is short, because each entry retains a request even
   * after its client has disconnected.
   */
  int queuedUnlistedReads() {
    return onePerHeapBytes(128 << 10, 1 << 16);
  }

  int logBacklog() {
    return onePerHeapBytes(32 << 10, 1 << 15);
  }

  private int onePerHeapBytes(int heapBytes, int most) {
    return (int) Math.max(1, Math.min(most, heap / heapBytes));
  }
}
