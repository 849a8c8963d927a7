package dev.classvault.tool.release;

import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.pack.PackResult;

/**
 * A release, and what packing it did.
 *
 * @param unchanged whether the channel had this version already, from the same input, and was left
 *     as it was. It may name a later release by now; in every other case it names this one.
 */
public record PublishResult(
    ReleaseRecord release, String channel, PackResult result, boolean unchanged) {}
