package dev.classvault.proto.wire;

/** The format's limits, each far above real use. docs/format.md lists them. */
public final class Limits {
  /** The plaintext of a block, and therefore the largest class. */
  public static final int BLOCK_BYTES = 16 << 20;

  /** The plaintext of an index or a use order. */
  public static final int INDEX_BYTES = 128 << 20;

  /** The plaintext of a manifest. */
  public static final int MANIFEST_BYTES = 4 << 20;

  /** Any object as stored. */
  public static final int SEALED_BYTES = 64 << 20;

  public static final int LAUNCH_BYTES = MANIFEST_BYTES + (1 << 20);
  public static final int LICENSE_FILE_BYTES = 1 << 20;
  public static final int ROOTS = 10_000;
  public static final int ENTRIES = 2_000_000;
  public static final long ENTRY_BYTES = 16L << 30;
  public static final long RELEASE_BYTES = 64L << 30;
  public static final int BLOCKS_PER_REQUEST = 4096;
  public static final int EARLIER_RELEASES = 200;
  public static final int EPOCHS = 10_000;

  private Limits() {}
}
