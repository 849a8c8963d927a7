package dev.classvault.proto.release;

import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import org.jspecify.annotations.Nullable;

/**
 * What a jar's manifest says of a package, its own section laid over the main one.
 *
 * @param name dotted; empty for the values that apply to every package without a section
 */
public record PackageInfo(
    String name,
    @Nullable String specificationTitle,
    @Nullable String specificationVersion,
    @Nullable String specificationVendor,
    @Nullable String implementationTitle,
    @Nullable String implementationVersion,
    @Nullable String implementationVendor,
    boolean sealed) {
  static final PackageInfo NONE = new PackageInfo("", null, null, null, null, null, null, false);

  byte[] encode() {
    return new Message()
        .text(1, name)
        .optionalText(2, specificationTitle)
        .optionalText(3, specificationVersion)
        .optionalText(4, specificationVendor)
        .optionalText(5, implementationTitle)
        .optionalText(6, implementationVersion)
        .optionalText(7, implementationVendor)
        .flag(8, sealed)
        .encode();
  }

  static PackageInfo decode(byte[] message) {
    Fields fields = new Fields(message);
    return new PackageInfo(
        fields.text(1),
        fields.optionalText(2),
        fields.optionalText(3),
        fields.optionalText(4),
        fields.optionalText(5),
        fields.optionalText(6),
        fields.optionalText(7),
        fields.flag(8));
  }
}
