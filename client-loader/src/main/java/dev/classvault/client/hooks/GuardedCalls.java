package dev.classvault.client.hooks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What three methods of the JDK do instead, once {@link Hooks} has chosen to stop them. */
public interface GuardedCalls {
  /** The copy of a protected class file is discarded. */
  OutputStream newOutputStream(Path file, OpenOption... options) throws IOException;

  /** A file channel is not filled from a protected jar. */
  default long transferFrom(ReadableByteChannel source, long position, long count)
      throws IOException {
    throw new IOException(source + " is protected, and cannot be copied to a file.");
  }

  /** The application's security manager has no say in the launcher's own work. */
  @SuppressWarnings("removal")
  default @Nullable SecurityManager getSecurityManager() {
    return null;
  }
}
