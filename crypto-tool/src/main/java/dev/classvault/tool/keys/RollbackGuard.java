package dev.classvault.tool.keys;

import dev.classvault.proto.layout.Names;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.tool.work.AtomicFiles;
import dev.classvault.tool.work.Directories;
import dev.classvault.tool.work.JobListener;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records revocations, license terms and the highest counters in keys/, so that a rolled-back store
 * is detected and undoes none of them.
 */
public final class RollbackGuard {
  private final Path folder;
  private final JobListener listener;

  public RollbackGuard(Path keys, JobListener listener) {
    this.folder = keys;
    this.listener = listener;
  }

  public boolean isRevoked(String licenseId) {
    return Files.exists(revoked().resolve(licenseId));
  }

  public void revoke(String licenseId, Instant time) throws IOException {
    if (!isRevoked(licenseId)) {
      KeyFile.write(revoked().resolve(licenseId), time.getEpochSecond());
    }
  }

  /**
   * An upper bound on the time at which these keys revoked the license, or null if they have not.
   */
  public @Nullable Instant revocationTime(String licenseId) throws IOException {
    return isRevoked(licenseId)
        ? Instant.ofEpochSecond(KeyFile.read(revoked().resolve(licenseId)).number() + 1)
        : null;
  }

  /** Whether the app's epoch key is known to have been rotated since the license was revoked. */
  public boolean isRotatedOut(String licenseId) {
    return Files.exists(rotatedOut().resolve(licenseId));
  }

  public void markRotatedOut(String licenseId) throws IOException {
    Path file = rotatedOut().resolve(licenseId);
    if (Files.notExists(file)) {
      update(file, () -> AtomicFiles.write(file, new byte[0], AtomicFiles.Access.OWNER));
    }
  }

  /** The revoked licenses that are not {@link #isRotatedOut}. */
  public List<String> awaitingRotation() throws IOException {
    Set<String> done = new HashSet<>(Directories.names(rotatedOut()));
    return Directories.names(revoked()).stream()
        .filter(id -> Names.isLicenseId(id) && !done.contains(id))
        .toList();
  }

  /**
   * Returns the record with the terms last signed by these keys, if those are newer than its own.
   */
  public LicenseRecord withLatestTerms(LicenseRecord record) throws IOException {
    RenewableTerms known = amendment(record);
    return known != null && known.sequence() > record.sequence() ? known.applyTo(record) : record;
  }

  /** The sequence at which these keys last signed this license's terms, or 0. */
  public long signedSequence(LicenseRecord record) throws IOException {
    RenewableTerms known = amendment(record);
    return known == null ? 0 : known.sequence();
  }

  /** Records the terms of a license record that has been stored, unless newer ones are recorded. */
  public void recordTerms(LicenseRecord record) throws IOException {
    if (record.sequence() > signedSequence(record)) {
      update(
          terms(record),
          () -> {
            if (record.sequence() > signedSequence(record)) {
              overwriteTerms(record);
            }
          });
    }
  }

  /** Records a license record's terms, even if its sequence is lower than the recorded one. */
  public void overwriteTerms(LicenseRecord record) throws IOException {
    KeyFile.write(terms(record), RenewableTerms.of(record));
  }

  private @Nullable RenewableTerms amendment(LicenseRecord record) throws IOException {
    return Files.exists(terms(record)) ? KeyFile.read(terms(record)).amendment() : null;
  }

  private Path terms(LicenseRecord record) {
    return seen().resolve(record.terms().app()).resolve("terms").resolve(record.terms().id());
  }

  /**
   * The lowest epoch that a new release may use, or 0. It is stored in the release key's file, so
   * that every copy of the keys that can pack has it.
   */
  public int lowestEpoch(String app) throws IOException {
    return lowestEpochs().getOrDefault(app, 0);
  }

  public void raiseLowestEpoch(String app, int epoch) throws IOException {
    if (epoch > Math.max(1, lowestEpoch(app)) && Files.exists(releaseKey())) {
      update(
          releaseKey(),
          () ->
              KeyFile.read(releaseKey())
                  .withLowestEpoch(app, epoch)
                  .write(releaseKey().toRealPath()));
    }
  }

  private Map<String, Integer> lowestEpochs() throws IOException {
    return Files.exists(releaseKey()) ? KeyFile.read(releaseKey()).lowestEpochs() : Map.of();
  }

  private Path releaseKey() {
    return folder.resolve(KeyRole.RELEASE.fileName());
  }

  public HighWaterMark currentEpoch(String app) {
    return new HighWaterMark(seen().resolve(app).resolve("epoch"));
  }

  public HighWaterMark pendingEpoch(String app) {
    return new HighWaterMark(seen().resolve(app).resolve("pending"));
  }

  public HighWaterMark pointer(String app, String channel) {
    return new HighWaterMark(seen().resolve(app).resolve("channels").resolve(channel));
  }

  public List<String> apps() throws IOException {
    return Stream.concat(Directories.names(seen()).stream(), lowestEpochs().keySet().stream())
        .distinct()
        .toList();
  }

  public List<String> channels(String app) throws IOException {
    return Directories.names(seen().resolve(app).resolve("channels"));
  }

  private Path seen() {
    return folder.resolve("seen");
  }

  private Path revoked() {
    return folder.resolve("revoked");
  }

  private Path rotatedOut() {
    return folder.resolve("rotated-out");
  }

  /**
   * Applies a change under the lock. A failure is only a warning, since keys/ may be read-only on a
   * build machine.
   */
  private void update(Path file, KeysLock.Change change) throws IOException {
    try {
      KeysLock.runLocked(folder, change);
    } catch (FileSystemException e) {
      listener.notice(
          "cannot write " + file + ", so these keys would not notice a rolled-back store.");
    }
  }

  /** A high-water mark: the highest value of one counter that these keys have seen, or 0. */
  public final class HighWaterMark {
    private final Path file;

    private HighWaterMark(Path file) {
      this.file = file;
    }

    public long get() throws IOException {
      return Files.exists(file) ? KeyFile.read(file).number() : 0;
    }

    public void raise(long value) throws IOException {
      if (get() < value) {
        update(file, () -> set(Math.max(get(), value)));
      }
    }

    public void set(long value) throws IOException {
      KeyFile.write(file, value);
    }

    public void forget() throws IOException {
      Files.deleteIfExists(file);
    }
  }
}
