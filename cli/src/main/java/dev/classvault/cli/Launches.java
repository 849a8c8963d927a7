package dev.classvault.cli;

import dev.classvault.common.files.CacheLocation;
import dev.classvault.common.process.ChildProcess;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.launcher.LaunchCommand;
import dev.classvault.tool.launcher.Launchers;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts a real launcher as a child, so that an application runs just as at a customer's. */
final class Launches {
  private static final String FOLDER = "CLASSVAULT_FOLDER";

  private Launches() {}

  /**
   * From the launcher for this license that is kept in the cache, with the license's folder as the
   * application's. Returns its exit code.
   */
  static int fromCache(Path licenseFile, List<String> arguments, Map<String, String> given)
      throws IOException {
    Map<String, String> variables = new HashMap<>(given);
    variables.put(FOLDER, String.valueOf(licenseFile.toAbsolutePath().getParent()));
    LicenseFile license = LicenseFile.read(licenseFile);
    license.verifiedTerms();
    LauncherPin pin = license.pin();
    Path cache = CacheLocation.root().resolve(pin.cacheFolder());
    Path folder = cache.resolve("launcher");
    LauncherLayout launcher;
    try {
      Directories.createPrivate(cache);
      CacheLocation.secure(cache);
      Directories.createPrivate(folder);
      launcher = Launchers.keep(pin, folder);
    } catch (IOException readOnlyOrFull) {
      try (TemporaryFolder scratch = new TemporaryFolder()) {
        return scratch.run(
            command(Launchers.write(pin, scratch.folder()), licenseFile, arguments, variables));
      }
    }
    return run(launcher, licenseFile, arguments, variables);
  }

  /**
   * A license's text has no folder. The application's is then the working folder, unless the user
   * names one, since what it wrote to a scratch launcher's would be lost.
   */
  static int run(
      LauncherLayout launcher, Path license, List<String> arguments, Map<String, String> variables)
      throws IOException {
    ProcessBuilder builder = command(launcher, license, arguments, variables);
    builder
        .environment()
        .putIfAbsent(
            FOLDER,
            PublisherSettings.variable(FOLDER).orElse(Path.of("").toAbsolutePath().toString()));
    return ChildProcess.run(builder, ProcessBuilder::start);
  }

  static ProcessBuilder command(
      LauncherLayout launcher,
      Path license,
      List<String> arguments,
      Map<String, String> variables) {
    ProcessBuilder builder = LaunchCommand.of(launcher, license, arguments);
    builder.environment().putAll(variables);
    return builder;
  }
}
