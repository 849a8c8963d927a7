package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import java.io.IOException;
import java.nio.file.Path;

/** Runs a packed but unpublished release, and records the order in which it uses its entries. */
public interface Trainer {
  /** The files next to {@code firstInput} are made visible in the launcher's folder. */
  UseOrder record(
      PackRequest.Training training, Path firstInput, ReleaseManifest manifest, Hash catalog)
      throws IOException;
}
