package dev.classvault.cli;

import dev.classvault.client.cache.CacheLocation;
import dev.classvault.client.process.ChildProcess;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.tool.launcher.Launchers;
import dev.classvault.tool.work.Disk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Starts a real launcher as a child, so that an application runs just as at a customer's. */
final class Launches {
  private Launches() {}

  /** From the launcher for this license that is kept in the cache. Returns its exit code. */
  static int fromCache(Path licenseFile, List<String> arguments, Map<String, String> variables)
      throws IOException {
    LicenseFile license = LicenseFile.read(licenseFile);
    license.verifiedTerms();
    LauncherPin pin = license.pin();
    Path folder = CacheLocation.root().resolve(pin.cacheFolder()).resolve("launcher");
    LauncherLayout launcher;
    try {
      Disk.createPrivateFolders(folder);
      launcher = Launchers.write(pin, folder);
    } catch (IOException readOnlyOrFull) {
      try (Scratch scratch = new Scratch()) {
        return run(Launchers.write(pin, scratch.folder()), licenseFile, arguments, variables);
      }
    }
    return run(launcher, licenseFile, arguments, variables);
  }

  static int run(
      LauncherLayout launcher, Path license, List<String> arguments, Map<String, String> variables)
      throws IOException {
    String javaHome = System.getProperty("java.home");
    // The script goes to a shell by name, since its folder may be mounted noexec.
    List<String> command =
        new ArrayList<>(
            File.separatorChar == '/'
                ? List.of("/bin/sh", launcher.script().toString())
                : List.of(
                    Path.of(javaHome, "bin", "java").toString(),
                    "-jar",
                    launcher.jar().toString()));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(name -> name.matches("CLASSVAULT_.*PASSPHRASE"));
    builder.environment().put("JAVA_HOME", javaHome);
    builder.environment().put("CLASSVAULT_LICENSE", license.toAbsolutePath().toString());
    builder.environment().putAll(variables);
    return ChildProcess.run(builder);
  }
}
