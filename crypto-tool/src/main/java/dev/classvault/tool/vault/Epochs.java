package dev.classvault.tool.vault;

import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.layout.Limits;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.trust.EpochRecord;
import dev.classvault.tool.keys.Role;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** An app's epoch numbers: the higher of what the store says and what the keys remember. */
public final class Epochs {
  /** No honest store is this many rotations ahead of a copy of the keys. */
  private static final int LONGEST_STEP = 1000;

  private final Vault vault;
  private final String app;
  private final Role role;

  /** Signs, when it has to, with the key in {@code role}. */
  public Epochs(Vault vault, String app, Role role) {
    this.vault = vault;
    this.app = app;
    this.role = role;
  }

  /** The record, which is written first if the app is new or the store has gone back. */
  public EpochRecord settle() throws IOException {
    return update(UnaryOperator.identity());
  }

  /** Applies a change by compare and swap, as often as it takes, and returns the outcome. */
  public EpochRecord update(UnaryOperator<EpochRecord> change) throws IOException {
    while (true) {
      // Marks are raised after the store, so reading them first never mistakes a race for a fault.
      EpochRecord known = remembered();
      Stored<EpochRecord> stored = vault.epoch(app);
      EpochRecord found = stored == null ? new EpochRecord(app, 1, 1) : stored.value();
      if (isAbsurd(found)) {
        throw Failure.badData(
            "the epoch of "
                + app
                + " has jumped to "
                + found.pending()
                + ", far beyond what these keys have seen.",
            "If it was rotated that often, copy keys/seen from where that was done; if not, a signing key was stolen: run `classvault keys replace`.");
      }
      EpochRecord highest =
          new EpochRecord(
              app,
              Math.max(found.current(), known.current()),
              Math.max(found.pending(), known.pending()));
      EpochRecord next = change.apply(highest);
      if (next.pending() > Limits.EPOCHS) {
        throw Failure.setUp(
            app + " has used all of its " + Limits.EPOCHS + " epochs.",
            "Publish it under another app name.");
      }
      if ((stored != null && next.equals(found))
          || vault.swap(StoreLayout.epoch(app), stored, next.sign(vault.signer(role)))) {
        if (!highest.equals(found)) {
          vault
              .listener()
              .notice(
                  "the store had lost a key rotation of "
                      + app
                      + "; run `classvault keys rotate` so that every license gets the keys.");
        }
        vault.memory().pendingEpoch(app).raise(next.pending());
        vault.memory().currentEpoch(app).raise(next.current());
        return next;
      }
    }
  }

  public EpochRecord remembered() throws IOException {
    int current = (int) Math.max(1, vault.memory().currentEpoch(app).get());
    return new EpochRecord(
        app, current, (int) Math.max(current, vault.memory().pendingEpoch(app).get()));
  }

  public boolean isAbsurd(EpochRecord epoch) throws IOException {
    return isAbsurd(epoch.pending()) || epoch.current() > epoch.pending();
  }

  public boolean isAbsurd(int epoch) throws IOException {
    return epoch > Math.min(Limits.EPOCHS, remembered().pending() + LONGEST_STEP);
  }
}
