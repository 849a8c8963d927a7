package dev.classvault.client.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.jvm.ChildJvm;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.common.process.OpenJ9;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.release.ReleaseManifest;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a launch's JVM options are decided.
 *
 * @param extras what the release needs beyond the options of every launch
 */
record JvmOptions(List<String> extras) {
  static final String ALLOW_ATTACH = "-XX:-DisableAttachMechanism";

  /** Without it a damaged archive crashes the JVM. */
  private static final String VERIFY_ARCHIVE = "-XX:+VerifySharedSpaces";

  /** The options while no release is known. start.sh repeats them. */
  static final JvmOptions BASE = new JvmOptions(List.of());

  /** The last Java that is known to have the experimental option in {@link #arguments}. */
  private static final int LAST_KNOWN_JAVA = 25;

  static JvmOptions of(ReleaseManifest manifest) {
    List<String> extras = new ArrayList<>();
    for (String target : manifest.addOpens()) {
      addModuleOption(extras, "--add-opens=", target);
    }
    for (String target : manifest.addExports()) {
      addModuleOption(extras, "--add-exports=", target);
    }
    // Before Java 22 the JVM ignores the attribute.
    if (manifest.nativeAccess() && Runtime.version().feature() >= 22) {
      extras.add("--enable-native-access=ALL-UNNAMED");
    }
    if (manifest.allowAgents()) {
      extras.add(ALLOW_ATTACH);
    }
    if (OpenJ9.isRunning()) {
      extras.addAll(OpenJ9.guards(manifest.allowAgents()));
    }
    boolean modular = !manifest.program().mainModule().isEmpty();
    for (String option : manifest.jvmOptions()) {
      if (SecurityManagerOption.installs(option)) {
        extras.add(SecurityManagerOption.ALLOW);
      } else {
        extras.addAll(modular ? ModuleOptions.forJvm(option) : List.of(option));
      }
    }
    return new JvmOptions(extras);
  }

  /** Skips a package that this Java lacks, as the attribute does where the option would warn. */
  private static void addModuleOption(List<String> options, String option, String target) {
    int slash = target.indexOf('/');
    Module module =
        ModuleLayer.boot().findModule(target.substring(0, Math.max(slash, 0))).orElse(null);
    if (module != null && module.getPackages().contains(target.substring(slash + 1))) {
      options.add(option + target + "=ALL-UNNAMED");
    }
  }

  /**
   * Whether a JVM's or a record's options have the same effect as these, whatever archive they
   * name.
   */
  boolean matches(List<String> options) {
    return options.contains(lastOption());
  }

  private String lastOption() {
    return RunningJvm.MARKER_OPTION
        + (extras.isEmpty()
            ? "base"
            : Hash.of(String.join("\n", extras).getBytes(UTF_8)).prefix(16));
  }

  static boolean includesArchive(List<String> options) {
    return options.contains(VERIFY_ARCHIVE);
  }

  /** The options for a command line, before the customer's, which may override them. */
  List<String> arguments(@Nullable File archive) {
    List<String> arguments = new ArrayList<>(List.of(RunningJvm.FIRST_OPTION));
    arguments.addAll(ChildJvm.GUARDS);
    arguments.addAll(ChildJvm.COMPILER_HINTS);
    if (!OpenJ9.isRunning() && Runtime.version().feature() <= LAST_KNOWN_JAVA) {
      // No warning of an archive that no longer fits, and room for a large application's names.
      Collections.addAll(
          arguments,
          "-Xlog:cds*=off",
          "-XX:+UnlockExperimentalVMOptions",
          "-XX:SymbolTableSize=524288");
    }
    if (archive != null) {
      arguments.add(RunningJvm.ARCHIVE_OPTION + archive);
      arguments.add(VERIFY_ARCHIVE);
    }
    arguments.addAll(extras);
    arguments.add(lastOption());
    return arguments;
  }
}
