package dev.classvault.cli;

import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.release.Releases;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Releases as text and as JSON. */
final class ReleaseView {
  private ReleaseView() {}

  static String title(ReleaseRecord release) {
    return release.id() + " (version " + release.version() + ")";
  }

  static String describe(String channel, ReleaseRecord release) {
    return "Channel "
        + channel
        + " of "
        + release.app()
        + " now names release "
        + title(release)
        + ".";
  }

  static String channels(Releases.Listed listed) {
    return listed.channels().isEmpty() ? "-" : String.join(",", listed.channels());
  }

  static Map<String, @Nullable Object> json(Releases.Listed listed) {
    Map<String, @Nullable Object> object = json(listed.release());
    object.put("channels", listed.channels());
    return object;
  }

  /** The fields that every command prints for a release. The caller may add more. */
  static Map<String, @Nullable Object> json(ReleaseRecord release) {
    return JsonOption.object(
        "id", release.id(),
        "app", release.app(),
        "version", release.version(),
        "packed", Dates.format(release.created()),
        "epoch", release.epoch());
  }
}
