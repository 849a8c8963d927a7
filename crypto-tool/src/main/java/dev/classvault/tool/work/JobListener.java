package dev.classvault.tool.work;

/** Hears what a job has to say while it runs, from any thread. */
public interface JobListener {
  JobListener SILENT = message -> {};

  /** Something the user should know. The text may quote other people's. */
  void notice(String message);

  default void progress(String task, long done, long total) {}
}
