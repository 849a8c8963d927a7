package dev.classvault.cli;

import dev.classvault.proto.license.LicenseFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --license} of the commands that need a customer's file. */
final class LicenseOption {
  @Option(
      names = "--license",
      required = true,
      defaultValue = "${env:CLASSVAULT_LICENSE}",
      converter = FileName.class,
      paramLabel = "FILE",
      description = "The license file. Default: CLASSVAULT_LICENSE.")
  Path file = Path.of("");

  /** picocli's own converter would echo a rejected value, which may be a secret. */
  static final class FileName implements ITypeConverter<Path> {
    @Override
    public Path convert(String value) {
      if (LicenseFile.isText(value)) {
        throw new TypeConversionException("this command needs a file's name, not a license's text");
      }
      try {
        return Path.of(value);
      } catch (InvalidPathException e) {
        throw new TypeConversionException(e.getReason());
      }
    }
  }
}
