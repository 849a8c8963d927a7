package dev.classvault.client;

/** Hears of a download as it goes on. It is called on a download thread, so it must be quick. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * Reports the bytes that have arrived and those expected, which grow as the release is opened.
   */
  void onProgress(long done, long total);
}
