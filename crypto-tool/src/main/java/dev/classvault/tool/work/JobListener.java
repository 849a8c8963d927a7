package dev.classvault.tool.work;

/** Receives the notices and progress of a running job. It may be called from any thread. */
public interface JobListener {
  JobListener SILENT = message -> {};

  /** A warning for the user. It may contain untrusted text, so escape it for display. */
  void notice(String message);

  default void progress(String task, long done, long total) {}
}
