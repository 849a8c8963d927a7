package dev.classvault.tool.release;

import dev.classvault.proto.trust.ReleaseRecord;
import dev.classvault.tool.pack.PackResult;

/** A release that its channel now names, and what packing it did. */
public record Published(ReleaseRecord release, String channel, PackResult result) {}
