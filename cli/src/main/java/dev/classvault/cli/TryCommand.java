package dev.classvault.cli;

import static java.util.Objects.requireNonNull;

import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.server.ClassServer;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.launcher.SiblingFiles;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.pack.PackResult;
import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Pack, serve and launch an application in a scratch folder, which is then removed.",
    customSynopsis = "classvault try [INPUT...] [OPTION]... [-- ARGS]",
    footer = {"%nExample:", "  classvault try h2.jar --main org.h2.tools.Shell -- -help"})
final class TryCommand implements Callable<Integer> {
  private final List<String> arguments;

  @Parameters(
      arity = "0..*",
      paramLabel = "INPUT",
      description = "Jars, a WAR or folders of classes. Default: a small example.")
  List<Path> inputs = new ArrayList<>();

  @Option(names = "--app", paramLabel = "NAME", description = "The app's name. Default: app.")
  String app = "app";

  @Mixin PackOptions options = new PackOptions();

  TryCommand(List<String> arguments) {
    this.arguments = arguments;
  }

  @Override
  public Integer call() throws IOException {
    try (TemporaryFolder scratch = new TemporaryFolder();
        Publisher publisher =
            new Publisher(
                PublisherSettings.at(scratch.folder().resolve("home"))
                    .withListener(Terminal.LISTENER))) {
      publisher.init(List.of(), false);
      List<Path> chosen = inputs.isEmpty() ? List.of(example(scratch.folder())) : inputs;
      PackResult packed = options.pack(publisher, chosen, app, arguments).result();
      TlsFolder tls = publisher.settings().tls();
      try (Store store = Stores.open(publisher.settings().store());
          ClassServer server =
              ClassServer.builder(store).tls(tls.chain(), tls.privateKey()).port(0).start()) {
        if (inputs.isEmpty() || Terminal.isInteractive()) {
          Terminal.info(
              "classvault: sealed "
                  + Table.size(packed.bytesIn())
                  + "; launching it from "
                  + server.url()
                  + ".");
        }
        LauncherLayout launcher = publisher.launcher(app, scratch.folder().resolve("launcher"));
        if (!inputs.isEmpty()) {
          List<String> rootPaths = packed.rows().stream().map(PackResult.Row::path).toList();
          SiblingFiles.link(inputs.get(0), rootPaths, launcher, Terminal.LISTENER);
        }
        int exitCode = launch(publisher, server, launcher, scratch);
        if (inputs.isEmpty()) {
          Terminal.suggest("classvault try your-app.jar, or classvault init to publish");
        }
        return exitCode;
      }
    }
  }

  private int launch(
      Publisher publisher, ClassServer server, LauncherLayout launcher, TemporaryFolder scratch)
      throws IOException {
    publisher.issue(
        LicenseRequest.of(app, "classvault try", server.url()).onChannel(options.channel()),
        launcher.license());
    String exempt =
        Stream.of("no_proxy", "NO_PROXY")
            .flatMap(name -> PublisherSettings.variable(name).stream())
            .findFirst()
            .map(hosts -> hosts.equals("*") ? hosts : hosts + ",localhost,127.0.0.1")
            .orElse("localhost,127.0.0.1");
    return scratch.run(
        Launches.command(
            launcher,
            launcher.license(),
            arguments,
            Map.of(
                "CLASSVAULT_CACHE",
                scratch.folder().resolve("cache").toString(),
                "CLASSVAULT_BACKGROUND",
                "off",
                "NO_PROXY",
                exempt,
                "no_proxy",
                exempt)));
  }

  private static Path example(Path folder) throws IOException {
    Path jar = folder.resolve("hello.jar");
    try (InputStream in = requireNonNull(TryCommand.class.getResourceAsStream("hello.jar"))) {
      Files.copy(in, jar);
    }
    return jar;
  }
}
