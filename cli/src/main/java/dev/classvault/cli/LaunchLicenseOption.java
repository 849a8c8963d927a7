package dev.classvault.cli;

import dev.classvault.proto.license.LicenseFile;
import dev.classvault.tool.launcher.Launchers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/**
 * The {@code --license} option of the commands that start a launcher. It takes a file name or a
 * license's text.
 */
final class LaunchLicenseOption {
  /** A string, because a {@code Path} would collapse a double slash in a license's text. */
  @Option(
      names = "--license",
      required = true,
      defaultValue = "${env:CLASSVAULT_LICENSE}",
      paramLabel = "FILE",
      description = "The license file. Default: CLASSVAULT_LICENSE, which may also hold its text.")
  String value = "";

  /** Starts the license's launcher, and returns its exit code. */
  int launch(List<String> arguments, Map<String, String> variables) throws IOException {
    LicenseFile license = LicenseFile.fromVariable(value);
    if (!LicenseFile.isText(value)) {
      return Launches.fromCache(Path.of(value), arguments, variables);
    }
    license.verifiedTerms();
    Map<String, String> withText = new HashMap<>(variables);
    withText.put(LicenseFile.VARIABLE, license.text());
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      return Launches.run(
          Launchers.write(license.pin(), scratch.folder()), scratch.folder(), arguments, withText);
    }
  }
}
