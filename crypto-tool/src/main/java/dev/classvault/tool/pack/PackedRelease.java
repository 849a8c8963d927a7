package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.release.ReleaseManifest;

/** A release whose objects are all stored, except the manifest. */
public record PackedRelease(ReleaseManifest manifest, Hash catalog, PackResult result) {}
