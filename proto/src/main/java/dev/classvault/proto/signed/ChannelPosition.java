package dev.classvault.proto.signed;

/**
 * The sequence numbers of a key list and a channel pointer, for rollback protection. The key list's
 * is compared first, so that replacing a stolen key also resets any pointer sequence signed with
 * it.
 */
public record ChannelPosition(long keyList, long pointer) {
  public boolean isBefore(ChannelPosition other) {
    return keyList < other.keyList || (keyList == other.keyList && pointer < other.pointer);
  }
}
