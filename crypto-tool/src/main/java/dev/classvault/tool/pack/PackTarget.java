package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.AppSecret;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.release.ReleaseManifest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The object storage of the app that is being packed. Implementations must be thread-safe. */
public interface PackTarget {
  AppSecret secret();

  /** Manifests of verified releases whose blocks may be reused, latest first. */
  List<ReleaseManifest> earlierManifests() throws IOException;

  /** The object, or null if there is none. */
  byte @Nullable [] get(Hash hash) throws IOException;

  boolean has(Hash hash) throws IOException;

  /** Returns false if the object was there already. */
  boolean put(Hash hash, byte[] object) throws IOException;
}
