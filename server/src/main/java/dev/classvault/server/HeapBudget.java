package dev.classvault.server;

/**
 * How a server divides its heap, apart from the cache of blocks in {@link ServerLimits}. Everything
 * that grows with the load has its bound here, so that no load exhausts the heap.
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

  /** Bytes for all that is kept about licenses. */
  long licenses() {
    return heap / 8;
  }

  int recordReaders() {
    return MOST_READERS;
  }

  /** Each holds a block while it reads, and a block of 512 KiB can take 1 MiB of heap. */
  int blockReaders() {
    return oneFor(8 << 20, MOST_READERS);
  }

  /** Enough for every connection to read ahead. */
  int queuedReads() {
    return oneFor(8 << 10, 1 << 16);
  }

  int unlistedReaders() {
    return MOST_READERS / 2;
  }

  /** Each keeps a request waiting, perhaps of a client that has gone. */
  int queuedUnlistedReads() {
    return oneFor(128 << 10, 1 << 16);
  }

  int logBacklog() {
    return oneFor(32 << 10, 1 << 15);
  }

  private int oneFor(int heapBytes, int most) {
    return (int) Math.max(1, Math.min(most, heap / heapBytes));
  }
}
