package dev.classvault.proto.license;

import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.schema.LauncherPinMessage;
import dev.classvault.proto.wire.Message;

/** The app and the root key that a launcher is made for. */
public record LauncherPin(String app, VerifyingKey rootKey) {
  /** Its entry in the launcher's jar. */
  public static final String ENTRY = "dev/classvault/client/pin";

  /** The folder of this app in a client's cache. */
  public String cacheFolder() {
    return app + "-" + rootKey.id();
  }

  public byte[] encode() {
    LauncherPinMessage message = new LauncherPinMessage();
    message.app = app;
    message.rootKey = rootKey.bytes();
    return Kind.LAUNCHER_PIN.wrap(message.encode());
  }

  public static LauncherPin decode(byte[] object) {
    LauncherPinMessage message =
        Message.parse(new LauncherPinMessage(), Kind.LAUNCHER_PIN.unwrap(object));
    return new LauncherPin(Names.decoded(message.app), new VerifyingKey(message.rootKey));
  }
}
