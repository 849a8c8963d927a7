package dev.classvault.proto.signed;

/**
 * How far a channel has come. A new key list outranks any pointer, so a stolen key can be undone.
 */
public record ChannelPosition(long keyList, long pointer) {
  public boolean isBefore(ChannelPosition other) {
    return keyList < other.keyList || (keyList == other.keyList && pointer < other.pointer);
  }
}
