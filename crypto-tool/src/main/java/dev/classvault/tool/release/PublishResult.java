package dev.classvault.tool.release;

import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.pack.PackResult;

/**
 * A published release, and the summary of its pack.
 *
 * @param unchanged true if the channel already had this version from the same input, and was not
 *     updated. Only then may the channel point at a different, later release.
 */
public record PublishResult(
    ReleaseRecord release, String channel, PackResult result, boolean unchanged) {}
