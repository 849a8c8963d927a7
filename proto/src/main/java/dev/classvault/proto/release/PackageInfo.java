package dev.classvault.proto.release;

import dev.classvault.proto.schema.PackageInfoMessage;
import org.jspecify.annotations.Nullable;

/**
 * A package's attributes from the jar's manifest. Its own section overrides the main section.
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

  PackageInfoMessage toMessage() {
    PackageInfoMessage message = new PackageInfoMessage();
    message.name = name;
    message.specificationTitle = specificationTitle;
    message.specificationVersion = specificationVersion;
    message.specificationVendor = specificationVendor;
    message.implementationTitle = implementationTitle;
    message.implementationVersion = implementationVersion;
    message.implementationVendor = implementationVendor;
    message.sealed = sealed;
    return message;
  }

  static PackageInfo from(PackageInfoMessage message) {
    return new PackageInfo(
        message.name,
        message.specificationTitle,
        message.specificationVersion,
        message.specificationVendor,
        message.implementationTitle,
        message.implementationVersion,
        message.implementationVendor,
        message.sealed);
  }
}
