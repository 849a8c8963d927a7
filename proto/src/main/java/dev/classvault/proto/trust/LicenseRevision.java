package dev.classvault.proto.trust;

/**
 * The sequence numbers of a key list and a license record, for rollback protection. The key list's
 * is compared first, so that replacing a stolen key also resets any sequence signed with it.
 */
public record LicenseRevision(long keyList, long sequence) {
  public boolean isBefore(LicenseRevision other) {
    return keyList < other.keyList || (keyList == other.keyList && sequence < other.sequence);
  }
}
