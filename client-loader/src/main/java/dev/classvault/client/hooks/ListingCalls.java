package dev.classvault.client.hooks;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;

/** The methods that list a folder: one of {@link File}, and one of the file system's provider. */
public interface ListingCalls {
  String[] normalizedList();

  DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
      throws IOException;
}
