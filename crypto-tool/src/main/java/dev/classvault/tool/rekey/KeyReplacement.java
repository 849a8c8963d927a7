package dev.classvault.tool.rekey;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.records.Sequences;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Replaces the release key and the license key. It publishes a key list with both the old and new
 * keys, re-signs every record, and then publishes a list with only the new keys. Clients can launch
 * throughout. The new keys are staged in keys/ until the end, so a second run finishes an
 * interrupted one.
 */
public final class KeyReplacement {
  /** The sequence of the final key list, and the records that were reviewed. */
  public record Result(long keyList, List<ReviewedRecord> reviewed) {}

  private KeyReplacement() {}

  /**
   * Changes nothing unless {@code confirmation} accepts what is to be signed.
   *
   * @param dropped the names of records to delete rather than sign
   */
  public static Result run(
      VerifiedStore start,
      Path rootKeyFile,
      Set<String> dropped,
      Predicate<ResigningReview> confirmation)
      throws IOException {
    Keyring keyring = start.keyring();
    KeyList old = start.keyList().value();
    SigningKey root = new SigningKey(keyring.secret(rootKeyFile));
    if (!root.verifyingKey().equals(old.rootKey())) {
      throw Failure.setUp(
          rootKeyFile + " is not the root key of this store.", "Name that one with --root-key.");
    }
    RecordResigner resigner = new RecordResigner(start, dropped);
    ResigningReview review = resigner.review();
    if (!confirmation.test(review)) {
      throw Failure.usage(
          "the list was not confirmed, so nothing was signed.",
          "If every record is yours, run this again with --confirm "
              + review.code()
              + "; leave out any other with --drop.");
    }
    resigner.refuseIfAdded();
    SigningKey releaseKey = keyring.signingKeyOrNew(KeyRole.NEXT_RELEASE);
    SigningKey licenseKey = keyring.signingKeyOrNew(KeyRole.NEXT_LICENSE);

    VerifiedStore both =
        publish(
            start, root, with(old.releaseKeys(), releaseKey), with(old.licenseKeys(), licenseKey));
    resigner.sign(releaseKey, licenseKey);
    VerifiedStore end =
        publish(both, root, with(List.of(), releaseKey), with(List.of(), licenseKey));

    keyring.adoptNextKeys();
    return new Result(end.keyList().value().sequence(), review.records());
  }

  private static List<VerifyingKey> with(List<VerifyingKey> keys, SigningKey added) {
    return Stream.concat(keys.stream(), Stream.of(added.verifyingKey())).distinct().toList();
  }

  private static VerifiedStore publish(
      VerifiedStore store,
      SigningKey root,
      List<VerifyingKey> releaseKeys,
      List<VerifyingKey> licenseKeys)
      throws IOException {
    KeyList before = store.keyList().value();
    if (before.releaseKeys().equals(releaseKeys) && before.licenseKeys().equals(licenseKeys)) {
      return store;
    }
    KeyList after =
        before.withKeys(
            Sequences.after(before.sequence(), store.clock()), releaseKeys, licenseKeys);
    if (!store.swap(StoreLayout.KEY_LIST, store.keyList(), after.sign(root))) {
      throw Failure.setUp(
          "somebody else is replacing the keys of this store.",
          "Let them finish, and use the keys from there.");
    }
    return store.reread();
  }
}
