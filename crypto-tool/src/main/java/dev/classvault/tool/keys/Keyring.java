package dev.classvault.tool.keys;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.files.DurableRename;
import dev.classvault.proto.crypto.AppSecret;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.tool.work.AtomicFiles;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder keys/. Secrets are read, and the passphrase is requested, only on demand. */
public final class Keyring {
  private static final String KEY_LIST = "keylist";
  private static final String AUTHORITY = "authority.der";

  private final Path folder;
  private final Passphrase passphrase;

  public Keyring(Path folder, Passphrase passphrase) {
    this.folder = folder;
    this.passphrase = passphrase;
  }

  public Path folder() {
    return folder;
  }

  public boolean exists() throws IOException {
    return !Directories.names(folder).isEmpty();
  }

  public void refuseIfPresent() throws IOException {
    if (exists()) {
      throw Failure.setUp(
          "there are keys in " + folder + " already, and they are never overwritten.",
          "Go on with these, or set CLASSVAULT_HOME to another folder.");
    }
  }

  /** Generates all keys and the first key list. The folder is created atomically. */
  public void create(Secret authorityKey, byte[] authority, boolean sealed) throws IOException {
    Secret root = Secret.random();
    Secret release = Secret.random();
    Secret license = Secret.random();
    Map<KeyRole, Secret> secrets =
        Map.of(
            KeyRole.ROOT, root,
            KeyRole.RELEASE, release,
            KeyRole.LICENSE, license,
            KeyRole.MASTER, Secret.random(),
            KeyRole.AUTHORITY, authorityKey);
    KeyList list =
        new KeyList(publicKey(root), 1, List.of(publicKey(release)), List.of(publicKey(license)));
    Path home = requireNonNull(folder.toAbsolutePath().getParent());
    if (!Files.isDirectory(home)) {
      Files.createDirectories(home);
    }
    Path temporary = Files.createTempDirectory(home, ".keys");
    try {
      for (Map.Entry<KeyRole, Secret> entry : secrets.entrySet()) {
        KeyFile.of(entry.getValue(), sealed ? passphrase : null)
            .write(temporary.resolve(entry.getKey().fileName()));
      }
      AtomicFiles.write(temporary.resolve(AUTHORITY), authority, AtomicFiles.Access.OWNER);
      AtomicFiles.write(
          temporary.resolve(KEY_LIST), list.sign(new SigningKey(root)), AtomicFiles.Access.OWNER);
      refuseIfPresent();
      DurableRename.rename(temporary, folder);
    } finally {
      Directories.deleteTree(temporary);
    }
  }

  private static VerifyingKey publicKey(Secret seed) {
    return new SigningKey(seed).verifyingKey();
  }

  /** The newest signed key list that these keys have seen. It pins the root key. */
  public byte[] signedKeyList() throws IOException {
    if (!exists()) {
      throw Failure.setUp(
          "there are no keys in " + folder + ".",
          "Run `classvault init`, or set CLASSVAULT_HOME to the folder that holds keys/.");
    }
    return Files.readAllBytes(requireFile(folder.resolve(KEY_LIST)));
  }

  public KeyList keyList() throws IOException {
    byte[] signed = signedKeyList();
    try {
      return KeyList.verify(signed, KeyList.claimedRootKey(signed));
    } catch (Failure e) {
      Kind.KEY_LIST.refuseNewerFormat(signed);
      throw KeyFile.damaged(folder.resolve(KEY_LIST));
    }
  }

  public void saveKeyList(byte[] signedKeyList) throws IOException {
    AtomicFiles.write(folder.resolve(KEY_LIST), signedKeyList, AtomicFiles.Access.OWNER);
  }

  /** The certificate of the TLS authority, as X.509 DER. */
  public byte[] authority() throws IOException {
    return Files.readAllBytes(requireFile(folder.resolve(AUTHORITY)));
  }

  public Path file(KeyRole role) {
    return folder.resolve(role.fileName());
  }

  public Secret secret(KeyRole role) throws IOException {
    return secret(file(role));
  }

  public Secret secret(Path file) throws IOException {
    Secret secret = KeyFile.read(requireFile(file)).secret(passphrase);
    if (secret == null) {
      throw wrongPassphrase(file);
    }
    return secret;
  }

  public AppSecret appSecret(String app) throws IOException {
    return new AppSecret(secret(KeyRole.MASTER), app);
  }

  /** The key with this role. A missing one is generated, and encrypted if any other key is. */
  public SigningKey signingKeyOrNew(KeyRole role) throws IOException {
    if (!Files.exists(file(role))) {
      KeyFile.of(Secret.random(), isSealed() ? passphrase : null).write(file(role));
    }
    return new SigningKey(secret(role));
  }

  /** Whether any key is encrypted. If so, this also verifies the passphrase. */
  private boolean isSealed() throws IOException {
    for (KeyRole role : roles()) {
      if (KeyFile.read(file(role)).isSealed()) {
        secret(role);
        return true;
      }
    }
    return false;
  }

  /**
   * Re-encrypts every key with a new passphrase, or with none if it is null. Keys that already use
   * the new one are accepted, so a second run finishes an interrupted change.
   */
  public void reseal(@Nullable Passphrase replacement) throws IOException {
    Map<Path, Secret> secrets = new LinkedHashMap<>();
    for (KeyRole role : roles()) {
      KeyFile stored = KeyFile.read(file(role));
      Secret secret = stored.secret(passphrase);
      if (secret == null && replacement != null) {
        secret = stored.secret(replacement);
      }
      if (secret == null) {
        throw wrongPassphrase(file(role));
      }
      secrets.put(file(role), secret);
    }
    for (Map.Entry<Path, Secret> entry : secrets.entrySet()) {
      replace(entry.getKey(), KeyFile.of(entry.getValue(), replacement));
    }
  }

  /**
   * Installs the keys that {@link #signingKeyOrNew} generated as the release key and the license
   * key.
   */
  public void adoptNextKeys() throws IOException {
    Path release = file(KeyRole.RELEASE);
    Path next = file(KeyRole.NEXT_RELEASE);
    KeysLock.runLocked(
        folder,
        () -> {
          if (Files.exists(release)) {
            KeyFile.read(release).withSecretOf(KeyFile.read(next)).write(next);
          }
          DurableRename.rename(next, release);
        });
    DurableRename.rename(file(KeyRole.NEXT_LICENSE), file(KeyRole.LICENSE));
  }

  /** Replaces a key file. It keeps the minimum epochs stored in it, and follows a symbolic link. */
  private void replace(Path file, KeyFile key) throws IOException {
    KeysLock.runLocked(folder, () -> KeyFile.read(file).withSecretOf(key).write(file.toRealPath()));
  }

  private List<KeyRole> roles() {
    return Stream.of(KeyRole.values()).filter(role -> Files.exists(file(role))).toList();
  }

  private static Failure wrongPassphrase(Path file) {
    return Failure.setUp(
        "the passphrase does not open " + file + ".",
        "Give the one that it was sealed with, at the prompt or in CLASSVAULT_PASSPHRASE.");
  }

  private static Path requireFile(Path file) {
    if (Files.notExists(file)) {
      throw Failure.setUp(
          "this command needs " + file + ", which is missing.",
          "Bring it back from where it is kept, or from a backup.");
    }
    return file;
  }
}
