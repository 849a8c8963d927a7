package dev.classvault.proto.layout;

import dev.classvault.proto.crypto.Hash;

/** The name of each object in a store. A name that ends in a slash is a prefix to list. */
public final class StoreLayout {
  public static final String KEY_LIST = "keylist";
  public static final String LICENSES = "licenses/";
  public static final String APPS = "apps/";

  private StoreLayout() {}

  public static String license(String id) {
    return LICENSES + id;
  }

  public static String app(String app) {
    return APPS + app + "/";
  }

  public static String epoch(String app) {
    return app(app) + "epoch";
  }

  /** An empty marker of a superseded epoch, which reveals a rolled-back epoch record. */
  public static String passedEpoch(String app, int epoch) {
    return app(app) + "passed/" + epoch;
  }

  /** The object that concurrent packs compare and swap, to add their releases one at a time. */
  public static String lastAdded(String app) {
    return app(app) + "last-added";
  }

  public static String channels(String app) {
    return app(app) + "channels/";
  }

  public static String pointer(String app, String channel) {
    return channels(app) + channel;
  }

  public static String releases(String app) {
    return app(app) + "releases/";
  }

  public static String release(String app, String id) {
    return releases(app) + id;
  }

  /** The prefix of the lease markers that keep a prune and a pack from overlapping. */
  public static String markers(String app) {
    return app(app) + "busy/";
  }

  /** The prefix of the markers that record when a release was superseded on a channel. */
  public static String departures(String app) {
    return app(app) + "left/";
  }

  public static String objects(String app) {
    return app(app) + "objects/";
  }

  public static String object(String app, Hash hash) {
    return objects(app) + hash;
  }
}
