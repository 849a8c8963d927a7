package dev.classvault.compatibility;

import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A customer's home, working and temp folders, all inside one scratch folder. */
record Machine(Path home, Path temp) {
  static Machine fresh(ClassvaultExtension vault) throws IOException {
    Path home = vault.newFolder().toRealPath();
    return new Machine(home, Files.createDirectory(home.resolve("temp")));
  }

  /** The optimising compiler is off, since it only takes processor time from so short a run. */
  Command hosting(Command command) {
    return command
        .timeout(Duration.ofMinutes(5))
        .directory(home)
        .env("XDG_CACHE_HOME", home.toString())
        .jvmOptions(
            "-Duser.home=" + home,
            "-Djava.io.tmpdir=" + temp,
            "-Duser.language=en",
            "-XX:TieredStopAtLevel=1");
  }
}
