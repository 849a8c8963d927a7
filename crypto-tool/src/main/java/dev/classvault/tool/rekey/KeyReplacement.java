package dev.classvault.tool.rekey;

import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.trust.KeyList;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.keys.Role;
import dev.classvault.tool.vault.Vault;
import dev.classvault.tool.work.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Replaces the release key and the license key: a key list with the old and the new, every record
 * signed again, then a list with the new alone. Clients can launch throughout. The new keys wait in
 * keys/ until the end, so running it again finishes an interrupted one.
 */
public final class KeyReplacement {
  /**
   * The outcome. Whoever stole an old key may have signed some of what the new keys vouch for.
   *
   * @param keyList the sequence of the final key list
   */
  public record Result(long keyList, List<Vouched> vouched) {}

  private KeyReplacement() {}

  public static Result run(Vault start, Path rootKeyFile) throws IOException {
    Keyring keyring = start.keyring();
    KeyList old = start.keyList().value();
    SigningKey root = new SigningKey(keyring.secret(rootKeyFile));
    if (!root.verifyingKey().equals(old.rootKey())) {
      throw Failure.setUp(
          rootKeyFile + " is not the root key of this store.", "Name that one with --root-key.");
    }
    SigningKey releaseKey = keyring.signingKeyOrNew(Role.NEXT_RELEASE);
    SigningKey licenseKey = keyring.signingKeyOrNew(Role.NEXT_LICENSE);

    Vault both =
        publish(
            start, root, with(old.releaseKeys(), releaseKey), with(old.licenseKeys(), licenseKey));
    List<Vouched> vouched = new Resigner(both, releaseKey, licenseKey).run();
    Vault end = publish(both, root, with(List.of(), releaseKey), with(List.of(), licenseKey));

    Disk.rename(keyring.file(Role.NEXT_RELEASE), keyring.file(Role.RELEASE));
    Disk.rename(keyring.file(Role.NEXT_LICENSE), keyring.file(Role.LICENSE));
    return new Result(end.keyList().value().sequence(), vouched);
  }

  private static List<VerifyingKey> with(List<VerifyingKey> keys, SigningKey added) {
    return Stream.concat(keys.stream(), Stream.of(added.verifyingKey())).distinct().toList();
  }

  private static Vault publish(
      Vault vault, SigningKey root, List<VerifyingKey> releaseKeys, List<VerifyingKey> licenseKeys)
      throws IOException {
    KeyList before = vault.keyList().value();
    if (before.releaseKeys().equals(releaseKeys) && before.licenseKeys().equals(licenseKeys)) {
      return vault;
    }
    KeyList after = new KeyList(before.rootKey(), before.sequence() + 1, releaseKeys, licenseKeys);
    if (!vault.swap(StoreLayout.KEY_LIST, vault.keyList(), after.sign(root))) {
      throw Failure.setUp(
          "somebody else is replacing the keys of this store.",
          "Let them finish, and use the keys from there.");
    }
    return vault.reread();
  }
}
