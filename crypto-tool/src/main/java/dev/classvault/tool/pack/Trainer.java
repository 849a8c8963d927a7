package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import java.io.IOException;
import java.nio.file.Path;

/** Runs a release that is packed but not yet published, and gives its order of use. */
public interface Trainer {
  /** The application finds what lies beside {@code firstInput} in its own folder. */
  UseOrder record(
      PackRequest.Training training, Path firstInput, ReleaseManifest manifest, Hash catalog)
      throws IOException;
}
