package dev.classvault.client.hooks;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides, on entry to a patched method, who answers the call. Null lets the JDK go on, so an
 * ordinary file pays for one look-up when it is opened and for one field test at each read. A
 * method of one of the interfaces that it returns replaces the JDK's method with the same
 * signature.
 */
public abstract class Hooks {
  /** Set before any class is patched, and never cleared. */
  @SuppressWarnings({"NullAway.Init", "NonFinalStaticField"})
  public static volatile Hooks installed;

  /** A stream keeps what {@link #open} gave in the field for its channel. */
  public static @Nullable StreamCalls stream(@Nullable FileChannel channel) {
    return channel instanceof StreamCalls calls ? calls : null;
  }

  /** After one of the JDK's own loaders has looked for a class. */
  public static @Nullable Class<?> afterLoad(
      @Nullable Class<?> found, ClassLoader asked, String name) {
    return found != null ? found : installed.classForNativeThread(asked, name);
  }

  protected abstract @Nullable Class<?> classForNativeThread(ClassLoader asked, String name);

  /** The check that a native method of {@code RandomAccessFile} makes. */
  public static FileDescriptor checkOpen(FileDescriptor descriptor) throws IOException {
    if (!descriptor.valid()) {
      throw new IOException("Stream Closed");
    }
    return descriptor;
  }

  /**
   * Opens a stream on a protected jar. The stream's file descriptor stays invalid, so a read that
   * no hook covers throws.
   */
  public abstract @Nullable FileChannel open(String path, boolean write)
      throws FileNotFoundException;

  public abstract @Nullable FileCalls file(@Nullable File file);

  public abstract @Nullable PathCalls path(@Nullable Path path);

  public abstract @Nullable ListingCalls listing(File folder);

  public abstract @Nullable ListingCalls listing(@Nullable Path folder);

  public abstract @Nullable GuardedCalls output(@Nullable Path file);

  public abstract @Nullable GuardedCalls transfer(@Nullable ReadableByteChannel source);

  @SuppressWarnings("removal")
  public abstract @Nullable GuardedCalls securityManager(@Nullable SecurityManager manager);

  /**
   * Before a {@link File} or a {@link Path} is made or needed as a real folder, or with options
   * opened.
   */
  public abstract void beforeCreate(@Nullable Object file, @Nullable Set<?> options);

  public abstract void beforeStart(ProcessBuilder process);
}
