package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import java.io.IOException;

/** Runs a release that is packed but not yet published, and gives its order of use. */
public interface Trainer {
  UseOrder record(PackRequest.Training training, ReleaseManifest manifest, Hash catalog)
      throws IOException;
}
