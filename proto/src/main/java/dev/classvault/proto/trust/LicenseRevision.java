package dev.classvault.proto.trust;

/**
 * How recent a license record is. A new key list outranks any sequence, so a stolen key can be
 * undone.
 */
public record LicenseRevision(long keyList, long sequence) {
  public boolean isBefore(LicenseRevision other) {
    return keyList < other.keyList || (keyList == other.keyList && sequence < other.sequence);
  }
}
