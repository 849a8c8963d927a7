package dev.classvault.cli;

import static java.util.Objects.requireNonNull;

import dev.classvault.proto.layout.Names;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.release.PublishResult;
import dev.classvault.tool.work.JobListener;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that {@code pack} and {@code try} share. */
final class PackOptions {
  @Option(
      names = "--main",
      paramLabel = "CLASS",
      description = "The main class. Default: that of the first input's manifest.")
  @Nullable String mainClass;

  @Option(
      names = "--module",
      paramLabel = "NAME[/CLASS]",
      description = "The inputs are the module path, and this is the main module.")
  @Nullable String module;

  @Option(
      names = "--entry",
      paramLabel = "NAME=CLASS",
      description = "One more program in the release, with start scripts of this name. Repeatable.")
  List<String> entries = new ArrayList<>();

  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description =
          "The customer's jars or folder, such as 'lib/*' or conf/, relative to the launcher's folder. Their code can read protected classes. Repeatable.")
  List<String> classPath = new ArrayList<>();

  @Option(
      names = "--library",
      description = "Let the embedding API open the release, which then needs no main class.")
  boolean library;

  @Option(
      names = "--version",
      paramLabel = "V",
      description = "A label for the release. Default: the time of packing.")
  @Nullable String version;

  @Option(
      names = "--channel",
      paramLabel = "NAME",
      description =
          "The channel that is to name the release. Default: snapshot for a version that ends in SNAPSHOT, and else stable.")
  @Nullable String channel;

  @Option(
      names = "--protect",
      paramLabel = "PACKAGE",
      description =
          "Protect only jars with this package, and the application's own; other libraries may lie in a cache as plain jars. Repeatable. Default: protect everything.")
  List<String> protect = new ArrayList<>();

  @Option(
      names = "--public",
      paramLabel = "JAR",
      description =
          "Leave this library public, for another process or native code to open: an input's path, or a jar's file name. Repeatable.")
  List<String> publicJars = new ArrayList<>();

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      description = "An option for the application's JVM, such as -Xmx1g. Repeatable.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--unchecked-jvm-option",
      paramLabel = "OPTION",
      description = "The same, for an option that only another Java or system recognises.")
  List<String> uncheckedJvmOptions = new ArrayList<>();

  @Option(
      names = "--allow-agents",
      description = "Let agents and debuggers into the application's JVM.")
  boolean allowAgents;

  @Option(
      names = "--train",
      description =
          "Run the application once with ARGS, so that launches load its classes ahead of use.")
  boolean train;

  @Option(
      names = "--train-for",
      paramLabel = "SPAN",
      description = "Train, and end the run after this long. Default: 30s.")
  @Nullable Duration trainFor;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  String channel() {
    return channel != null ? channel : Names.defaultChannel(version);
  }

  boolean trains() {
    return train || trainFor != null;
  }

  PublishResult pack(Publisher publisher, List<Path> inputs, String app, List<String> arguments)
      throws IOException {
    ShellExpansion.refuse(requireNonNull(command).commandLine().getParseResult().expandedArgs());
    JobListener listener = publisher.settings().listener();
    Duration limit = trainFor == null ? PackRequest.Training.DEFAULT_LIMIT : trainFor;
    PackRequest request =
        PackRequest.builder()
            .mainClass(mainClass)
            .module(module)
            .entries(entries, app)
            .classPath(classPath)
            .protect(protect)
            .publicJars(publicJars)
            .jvmOptions(jvmOptions)
            .uncheckedJvmOptions(uncheckedJvmOptions)
            .allowAgents(allowAgents)
            .training(trains() ? new PackRequest.Training(arguments, limit) : null)
            .progress(
                Terminal.isInteractive()
                    ? (done, total) -> listener.progress("Packing", done, total)
                    : PackRequest.Progress.NONE)
            .library(library)
            .build(inputs);
    PublishResult published = publisher.pack(request, app, channel(), version);
    published.result().warnings().forEach(listener::notice);
    return published;
  }
}
